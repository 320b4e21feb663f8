"""Where views come from: the running service, or events scored in this process."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from roundcast.models.events import BoutCompleted

# Reading a live view must not wait for the models to load, so their `View` is not imported.
View = Mapping[str, Any]


class Source(Protocol):
    def view(self, path: str) -> View | None:
        """The view at exactly this path."""

    def bouts(self, pool: str) -> Iterable["BoutCompleted"] | None:
        """The bouts that stand in a pool, such as `mma/ufc`. None if they are out of reach."""
