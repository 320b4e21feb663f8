"""Events with the waits between them, for a replay or the demo to play."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from roundcast.models.core.event import Event
from roundcast.models.events import (
    BoutEnded,
    BoutStarted,
    PointsDeducted,
    RoundEnded,
    RoundEvent,
    RoundScored,
    RoundStats,
)
from roundcast.streams.log import Arrival


class Cue(NamedTuple):
    """Events that are played together, after a wait."""

    wait_s: float
    events: list[Event]


def at_pace(events: Sequence[Event], pace_s: float) -> list[Cue]:
    return _cues((pace_s * is_new, event) for is_new, event in _moments(events))


def as_timed(arrivals: Sequence[Arrival], speed: float) -> list[Cue]:
    """As far apart as they were appended, `speed` times faster."""
    return _cues(
        ((record.appended_ms - previous.appended_ms) / 1000 / speed, event)
        for (previous, _), (record, event) in pairwise([arrivals[0], *arrivals])
    )


def _moments(events: Iterable[Event]) -> Iterator[tuple[bool, Event]]:
    """Whether each event begins something new to watch. A round's cards and figures are one."""
    seen: set[tuple[str, str, int | None]] = set()
    for event in events:
        bout = event.aggregate, event.subject
        if isinstance(event, RoundEnded | RoundScored | RoundStats):
            # The figures of a stoppage's round follow its announcement at once.
            yield seen.isdisjoint([(*bout, event.round), (*bout, None)]), event
            seen.add((*bout, event.round))
        else:
            yield isinstance(event, RoundEvent | BoutStarted | PointsDeducted | BoutEnded), event
            if isinstance(event, BoutEnded):
                seen.add((*bout, None))


def _cues(waits: Iterable[tuple[float, Event]]) -> list[Cue]:
    cues: list[Cue] = []
    for wait_s, event in waits:
        if wait_s or not cues:
            cues.append(Cue(wait_s, []))
        cues[-1].events.append(event)
    return cues
