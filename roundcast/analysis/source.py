"""Where views come from: the running service, or events scored in this process."""

from collections.abc import Mapping
from typing import Any, Protocol

# Reading a live view must not wait for the models to load, so their `View` is not imported.
View = Mapping[str, Any]


class Source(Protocol):
    def view(self, path: str) -> View | None:
        """The view at exactly this path."""

    def search(self, pool: str, text: str) -> list[View]:
        """The athletes of a pool, such as `mma/ufc`, whom `/v1/search` gives."""

    def ranks(self, pool: str, athlete_id: str) -> View | None:
        """Where an athlete stands in each ranking that they qualify for."""
