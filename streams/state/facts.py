"""The standing version of each fact about one match or bout, as the store keeps them together."""

from roundcast.models.codec import parse_event
from roundcast.models.core.event import Event
from roundcast.models.core.standing import Precedence, precedence
from roundcast.streams.log import Record

# ASCII's record and unit separators, which valid JSON never holds unescaped.
_BETWEEN_FACTS = b"\x1e"
_BETWEEN_FIELDS = b"\x1f"


class Facts:
    __slots__ = ("_events", "_standing")

    def __init__(self, stored: bytes | None = None) -> None:
        self._standing: dict[str, tuple[Precedence, bytes]] = {}
        self._events: dict[str, Event] = {}
        for line in stored.split(_BETWEEN_FACTS) if stored else ():
            fact, revision, time, partition, offset, raw = line.split(_BETWEEN_FIELDS)
            rank = (int(revision), int(time), int(partition), int(offset))
            self._standing[fact.decode()] = (rank, raw)

    def take(self, record: Record, event: Event) -> bool:
        """Keep the version if it outranks the standing one. Return whether the fact changed."""
        fact = event.fact
        appended_ms, partition, offset, raw = record
        rank = precedence(event, appended_ms, partition, offset)
        rival = self._standing.get(fact)
        if rival and rival[0] >= rank:
            return False
        changed = rival is None or self._event(fact) != event
        # A repeat changes nothing but the rank, which a version sent between the two must lose to.
        self._standing[fact] = (rank, raw or b"")
        self._events[fact] = event
        return changed

    def get(self, fact: str) -> Event | None:
        return self._event(fact) if fact in self._standing else None

    def events(self) -> list[Event]:
        if len(self._events) < len(self._standing):
            self._events = {fact: self._event(fact) for fact in self._standing}
        return list(self._events.values())

    def encode(self) -> bytes:
        return _BETWEEN_FACTS.join(
            b"%b\x1f%d\x1f%d\x1f%d\x1f%d\x1f%b"
            % (fact.encode(), revision, time, partition, at, raw)
            for fact, ((revision, time, partition, at), raw) in self._standing.items()
        )

    def _event(self, fact: str) -> Event:
        return self._events.get(fact) or parse_event(self._standing[fact][1])


def events_in(stored: bytes | None) -> list[Event]:
    """The events alone, for a reader with no use for the precedence."""
    lines = stored.split(_BETWEEN_FACTS) if stored else []
    return [parse_event(line.rpartition(_BETWEEN_FIELDS)[2]) for line in lines]
