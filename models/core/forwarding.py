"""How one kind of aggregate sends events on to another, as a card sends its results to a pool."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from roundcast.models.core.event import Event


class Forwarding(NamedTuple):
    after: str
    """Nothing is sent about a subject until there has been a version of this fact."""
    destination: Callable[[Event], str | None]
    """The aggregate that an event names, if it does."""
    events: Callable[[Iterable[Event], Collection[str]], list[Event]]
    """From a subject's facts, what must stand in each aggregate that any version has named."""
    subject: Callable[[str, str], str]
    """The subject of those events, from the aggregate and the subject that they are about."""
