"""The standing version of each fact about one match or bout, as the store keeps them together.

After the versions come their earliest and latest times, and then any `FirstAppends`.
"""

from functools import partial

from roundcast.models.codec import parse_event
from roundcast.models.core.appends import Append, Appends
from roundcast.models.core.event import Event
from roundcast.models.core.versions import Precedence, precedence
from roundcast.models.events import MAY_WITHDRAW, CardEvent, MatchEvent
from roundcast.streams.log import Record
from roundcast.streams.state.first_appends import FirstAppends

# ASCII's group, record and unit separators, which valid JSON never holds unescaped.
_BEFORE_TIMES = b"\x1d"
_BETWEEN_FACTS = b"\x1e"
_BETWEEN_FIELDS = b"\x1f"


class Facts:
    """It reads its stored form only as far as it is asked to."""

    __slots__ = ("_current", "_events", "_first", "_stored")

    def __init__(self, stored: bytes | None = None) -> None:
        self._stored = stored or b""
        """Empty once it is out of date."""
        self._current: dict[str, tuple[Precedence, bytes]] = {}
        self._events: dict[str, Event] = {}
        self._first: FirstAppends | None = None

    def take(self, record: Record, event: Event) -> bool:
        """Keep the version if it outranks the standing one. Return whether anything changed."""
        if self._stored:
            self._decode()
            self._stored = b""
        fact = event.fact
        appended_ms, partition, offset, raw = record
        rank = precedence(event, appended_ms, partition, offset)
        rival = self._current.get(fact)
        is_news = (rival or event.type in MAY_WITHDRAW) and self._note(appended_ms, event)
        if rival and rival[0] >= rank:
            return bool(is_news)
        changed = rival is None or bool(is_news) or self._event(fact) != event
        # A repeat changes nothing but the rank, which a version sent between the two must lose to.
        self._current[fact] = (rank, raw or b"")
        self._events[fact] = event
        return changed

    def get(self, fact: str) -> Event | None:
        self._decode()
        return self._event(fact) if fact in self._current else None

    def events(self) -> list[Event]:
        if not self._current:
            return events_in(self._stored)
        if len(self._events) < len(self._current):
            self._events = {fact: self._event(fact) for fact in self._current}
        return list(self._events.values())

    def placed(self) -> list[tuple[tuple[int, ...], Event]]:
        """Each event with its place in the log: the time, partition and offset."""
        self._decode()
        return [(rank[1:], self._event(fact)) for fact, (rank, _) in self._current.items()]

    def encode(self) -> bytes:
        self._stored = self._stored or self._encoded()
        return self._stored

    def _decode(self) -> None:
        if self._current or not self._stored:
            return
        lines, _, times = self._stored.partition(_BEFORE_TIMES)
        first = times.split(b" ", 2)[-1]
        self._first = FirstAppends(first) if first else None
        for line in lines.split(_BETWEEN_FACTS):
            fact, revision, time, partition, offset, raw = line.split(_BETWEEN_FIELDS)
            rank = (int(revision), int(time), int(partition), int(offset))
            self._current[fact.decode()] = (rank, raw)

    def _encoded(self) -> bytes:
        lines = _BETWEEN_FACTS.join(
            b"%b\x1f%d\x1f%d\x1f%d\x1f%d\x1f%b"
            % (fact.encode(), revision, time, partition, at, raw)
            for fact, ((revision, time, partition, at), raw) in self._current.items()
        )
        times = [rank[1] for rank, _ in self._current.values()]
        first = b""
        if self._first:
            times += self._first.times()
            first = self._first.encode()
        if len(times) < 2:
            return lines
        return b"%b\x1d%d %d %b" % (lines, min(times), max(times), first)

    def _note(self, appended_ms: int, event: Event) -> bool:
        if not isinstance(event, MatchEvent | CardEvent):
            return False
        first = self._first = self._first or FirstAppends()
        if event.fact not in first.by_fact and (only := self._current.get(event.fact)):
            (_revision, only_ms, _partition, _offset), _raw = only
            first.note(self._event(event.fact), only_ms)
        return first.note(event, appended_ms)

    def _event(self, fact: str) -> Event:
        return self._events.get(fact) or parse_event(self._current[fact][1])


def events_in(stored: bytes | None) -> list[Event]:
    """The events alone, for a reader with no use for the precedence."""
    lines = stored.partition(_BEFORE_TIMES)[0].split(_BETWEEN_FACTS) if stored else []
    return [parse_event(line.rpartition(_BETWEEN_FIELDS)[2]) for line in lines]


def appends_in(stored: bytes) -> Appends:
    """The times alone. A replay asks this of every match, and `by_fact` of few."""
    lines, _, times = stored.partition(_BEFORE_TIMES)
    # The one version of a lone fact has no times but its own.
    earliest, latest, first = times.split(b" ", 2) if times else (*[_time_in(lines)] * 2, b"")
    return Appends(int(earliest), int(latest), partial(_appends_by_fact, lines, first))


def _time_in(line: bytes) -> bytes:
    return line.split(_BETWEEN_FIELDS, 3)[2]


def _appends_by_fact(lines: bytes, first: bytes) -> dict[str, list[Append]]:
    fields = [line.split(_BETWEEN_FIELDS, 3) for line in lines.split(_BETWEEN_FACTS)]
    only = {fact.decode(): [Append(int(ms), False)] for fact, _, ms, _ in fields}
    return only | FirstAppends(first).appends() if first else only
