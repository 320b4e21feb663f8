"""A sheet beside what came before it: what it may not erase, and what its author should know."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from roundcast.errors import BadInput, Problem
from roundcast.models.core.event import Event
from roundcast.models.core.standing import supersedes
from roundcast.models.events import (
    BoutCompleted,
    BoutVoided,
    EntryVoided,
    MatchScheduled,
    MatchStatus,
    PointsDeducted,
    RoundResult,
    RoundScored,
    RoundVoided,
)
from roundcast.reading.findings import Contest, Reading, every, quoted
from roundcast.reading.fitting import (
    Billing,
    Facts,
    called,
    described,
    fit,
    is_another,
    is_cancelled,
    opponents,
)
from roundcast.reading.options import RESTARTING_IDS
from roundcast.reading.spellings import LOOK_ALIKES, Names
from roundcast.reading.values import name_key

_ID_USED_AGAIN = (
    "an id is used again for other people on another day, which would erase the first; "
    f"{RESTARTING_IDS}, or else give the sheet its own ids, season, pool or card"
)
_TO_REPLACE = ". To replace the first on purpose, publish with --replace"
_IDENTITY = {"season", "match_id", "sport", "pool", "card", "bout_id"}
_IDENTITY |= {"round", "judge", "corner", "revision"}
_TWICE = "the same two on the same day stand under another id as well, and count twice"


@dataclass
class Republication:
    events: list[Event]
    """What to publish."""
    warnings: list[str] = field(default_factory=list)
    removals: list[Event] = field(default_factory=list)
    """Events that would take out what stands in the sheets' seasons and pools, but not in them."""
    compared: bool = False
    """Whether anything was known to stand."""


class _Standing:
    """What stands, by id and by who meets whom on which day."""

    def __init__(self) -> None:
        self.facts: dict[Contest, Facts] = {}
        self.meetings: dict[tuple[object, ...], Billing] = {}
        self._names = Names()

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            facts = self.facts.setdefault((event.unit, event.subject), {})
            if event.fact not in facts or supersedes(event, facts[event.fact]):
                facts[event.fact] = event
                self._names.add(event)
                if isinstance(event, Billing) and event.date:
                    self.meetings[_meeting(event)] = event

    def under_another_id(self, event: Billing, reading: Reading) -> Billing | None:
        other = self.meetings.get(_meeting(event))
        if other is None or (key := (other.unit, other.subject)) in reading.places:
            return None
        facts = self.facts[key]
        return other if facts[other.fact] is other and not is_cancelled(facts) else None

    def look_alikes(self, events: Sequence[Event]) -> Iterator[str]:
        """A spelling that these events replace is no second person."""
        replaced = {(event.unit, event.subject, event.fact) for event in events}

        def stays(old: Event) -> bool:
            stands = self.facts[old.unit, old.subject][old.fact] is old
            return stands and (old.unit, old.subject, old.fact) not in replaced

        return Names(events).look_alikes(self._names, stays)


def compare(
    reading: Reading,
    standing: Callable[[str, Sequence[str]], list[Event]],
    may_replace: bool = False,
) -> Republication:
    """Fit the sheets to what is published, or refuse them if they would erase some of it.

    `standing` gives the facts of a unit: all if it can, else those of these subjects.
    """
    before = _Standing()
    for unit, subjects in subjects_of(reading).items():
        before.add(standing(unit, subjects))
    if not may_replace:
        _refuse_erasing(reading, before.facts, _ID_USED_AGAIN + _TO_REPLACE)
    fitted, now = _fitted(reading, before), _by_contest(reading.events)
    removals = [
        removal
        for key, facts in before.facts.items()
        if _is_covered(key, facts, reading)
        for removal in _removals(facts, now.get(key))
    ]
    return Republication(fitted.events, fitted.warnings, removals, compared=bool(before.facts))


def subjects_of(reading: Reading) -> dict[str, list[str]]:
    """By unit, the ids of the sheets' matches and bouts."""
    subjects: defaultdict[str, set[str]] = defaultdict(set)
    for event in reading.sheet_events:
        subjects[event.unit].add(event.subject)
    return {unit: sorted(ids) for unit, ids in subjects.items()}


class Series:
    """Readings joined in order. Each sheet is taken as if the earlier ones had been published."""

    def __init__(self) -> None:
        self.whole = Reading()
        self._before = _Standing()
        self._taken_in = 0

    def add(self, reading: Reading) -> None:
        if reading.sheet_events and self.whole.events:
            self._before.add(self.whole.events[self._taken_in :])
            self._taken_in = len(self.whole.events)
            _refuse_erasing(reading, self._before.facts, _ID_USED_AGAIN)
            fitted = _fitted(reading, self._before)
            warnings = reading.warnings + fitted.warnings + self._overlaps(fitted)
            reading = replace(fitted, warnings=warnings)
        self.whole.extend(reading)

    def _overlaps(self, reading: Reading) -> list[str]:
        """Two seasons' sheets read under one `--season` would overwrite each other unseen."""
        edited: defaultdict[str, list[str]] = defaultdict(list)
        for event in reading.sheet_events:
            key = event.unit, event.subject
            is_news = key in self.whole.fixtures or key in reading.fixtures
            earlier = self._before.facts.get(key, {}).get(event.fact, event)
            if key in self.whole.places and not is_news and earlier != event:
                new, old = (one.places[key].rpartition(", ")[0] for one in (reading, self.whole))
                about = f"{new}: replaces rows of {old} that have the same ids"
                edited[about].append(quoted(event.subject))
        return [f"{about}: {every(ids)}" for about, ids in edited.items()]


def _meeting(event: Billing) -> tuple[object, ...]:
    return event.unit, event.date, *sorted(map(name_key, opponents(event)))


def _by_contest(events: Iterable[Event]) -> dict[Contest, list[Event]]:
    found: defaultdict[Contest, list[Event]] = defaultdict(list)
    for event in events:
        found[event.unit, event.subject].append(event)
    return dict(found)


def _replacing(
    reading: Reading, before: Mapping[Contest, Facts]
) -> Iterator[tuple[Contest, list[Event], Billing, Billing]]:
    """Each contest that stands already, with its events, and its old and new billing."""
    for key, events in _by_contest(reading.sheet_events).items():
        new = next((event for event in reversed(events) if isinstance(event, Billing)), None)
        if new and isinstance(old := before.get(key, {}).get(new.fact), Billing):
            yield key, events, old, new


def _refuse_erasing(reading: Reading, before: Mapping[Contest, Facts], remedy: str) -> None:
    problems = [
        Problem(
            reading.places.get(key),
            None,
            f"{called(new)} is {described(new)}, but already stands as {described(old)}",
        )
        for key, _, old, new in _replacing(reading, before)
        if is_another(old, new)
    ]
    if problems:
        # The remedy goes first, as a long list of problems is not printed whole.
        raise BadInput([Problem(None, None, remedy), *problems])


def _fitted(reading: Reading, before: _Standing) -> Reading:
    """With the warnings of the fitting alone."""
    notes: defaultdict[str, list[str]] = defaultdict(list)
    changed: dict[int, Event] = {}
    for key, events, _, new in _replacing(reading, before.facts):
        facts = before.facts[key]
        fitted = fit(events, new, facts, reading, lambda about, it: notes[about].append(it))
        changed |= zip(map(id, events), fitted, strict=True)
    for event in reading.sheet_events if before.meetings else ():
        if isinstance(event, Billing) and (other := before.under_another_id(event, reading)):
            notes[_TWICE].append(f"{called(event)} and {quoted(other.subject)}")
    for pair in before.look_alikes(reading.sheet_events) if before.facts else ():
        notes[LOOK_ALIKES].append(pair)
    return replace(
        reading,
        events=[changed.get(id(event), event) for event in reading.events],
        sheet_events=[changed.get(id(event), event) for event in reading.sheet_events],
        warnings=[f"{about}: {every(found)}" for about, found in sorted(notes.items())],
    )


def _is_covered(key: Contest, facts: Facts, reading: Reading) -> bool:
    """Whether the sheets would have this contest's facts, unless their rows were deleted."""
    is_only_scheduled = facts.keys() == {"schedule"}
    if key in reading.fixtures or is_cancelled(facts):
        return False
    if key in reading.places or not key[0].startswith("seasons/"):
        return True
    has_results = len(reading.places) > len(reading.fixtures)
    return bool(reading.fixtures) if is_only_scheduled else has_results


def _removals(facts: Facts, events: list[Event] | None) -> Iterator[Event]:
    """A void has the revision that stands, so that putting the row back undoes it."""
    given = {event.fact for event in events or ()}
    for fact, event in facts.items():
        if fact in given:
            continue
        known = event.model_dump(include=_IDENTITY)
        if isinstance(event, BoutCompleted) and not event.from_card:
            yield BoutVoided(**known)
        elif isinstance(event, RoundResult) and events:
            yield RoundVoided(**known)
        elif isinstance(event, RoundScored | PointsDeducted) and events:
            yield EntryVoided(**known, of=event.type)
        elif isinstance(event, MatchScheduled) and not events:
            revision = facts["status"].revision if "status" in facts else 1
            yield MatchStatus(**known | {"revision": revision}, status="cancelled")
