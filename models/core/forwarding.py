"""How one kind of unit sends events on to another, as a card sends its results to a pool."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from roundcast.models.core.event import Event


class Forwarding(NamedTuple):
    after: str
    """Nothing is sent about a subject until there has been a version of this fact."""
    destination: Callable[[Event], str | None]
    """The unit that an event names, if it does."""
    events: Callable[[Iterable[Event], Collection[str]], list[Event]]
    """From a subject's facts, what must stand in each unit that any version of them has named."""
    subject: Callable[[str, str], str]
    """The subject of those events, from the unit and the subject that they are about."""
