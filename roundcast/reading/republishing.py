"""A sheet beside what has been published before: what to keep, and what its author should know."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from roundcast.models.core.event import Event
from roundcast.models.events import (
    BoutCompleted,
    BoutVoided,
    MatchScheduled,
    MatchStatus,
    RoundResult,
    RoundVoided,
)
from roundcast.models.matches import kind_of
from roundcast.reading.findings import Reading, quoted, some
from roundcast.reading.schedules import DEFAULT_LENGTH

Facts = dict[str, Event]
"""The standing events of one match or bout, by fact."""

_OTHER_SIDE = {"home": "away", "away": "home"}


@dataclass
class Republication:
    events: list[Event]
    """What to publish."""
    warnings: list[str] = field(default_factory=list)
    removals: list[Event] = field(default_factory=list)
    """Events that would take out what stands in the sheets' seasons and pools, but not in them."""
    compared: bool = False
    """Whether anything was known to stand."""


def compare(
    reading: Reading, standing: Callable[[str, Sequence[str]], list[Event]]
) -> Republication:
    """Fit the sheets' guesses to what is published.

    `standing` gives the facts of a season or pool: all if it can, else those of these subjects.
    """
    subjects: defaultdict[str, set[str]] = defaultdict(set)
    for event in reading.sheet_events:
        subjects[event.unit].add(event.subject)
    before: defaultdict[tuple[str, str], Facts] = defaultdict(dict)
    for unit, wanted in subjects.items():
        for event in standing(unit, sorted(wanted)):
            before[unit, event.subject][event.fact] = event
    now: defaultdict[tuple[str, str], list[Event]] = defaultdict(list)
    for event in reading.events:
        now[event.unit, event.subject].append(event)

    notes: defaultdict[str, list[str]] = defaultdict(list)
    changed: dict[int, Event] = {}
    from_sheets = set(map(id, reading.sheet_events))
    for key in before.keys() & now.keys():
        events = [event for event in now[key] if id(event) in from_sheets]
        fitted = _fit_match(events, before[key], reading, notes)
        changed |= zip(map(id, events), fitted, strict=True)
    return Republication(
        [changed.get(id(event), event) for event in reading.events],
        [f"{about}: {some(sorted(matches))}" for about, matches in sorted(notes.items())],
        [removal for key, facts in before.items() for removal in _removals(facts, now.get(key))],
        compared=bool(before),
    )


def _fit_match(
    events: list[Event], facts: Facts, reading: Reading, notes: defaultdict[str, list[str]]
) -> list[Event]:
    old = facts.get("schedule")
    new = next((event for event in events if isinstance(event, MatchScheduled)), None)
    if new is None or not isinstance(old, MatchScheduled):
        return events
    key, match = (new.season, new.match_id), f"match {quoted(new.match_id)}"
    if _is_cancelled(facts):
        notes["cancelled matches count again only after a match_status of open"].append(match)
    for name in ("table", "stage", "date"):
        if getattr(old, name) and not getattr(new, name):
            about = f"the sheet has no {name}, so the published one is gone (--fill {name}=...)"
            notes[about].append(f"{match} had {quoted(str(getattr(old, name)))}")
    if key in reading.guessed_lengths and _keeps_length(old, events, facts, reading):
        if (old.rounds or DEFAULT_LENGTH) != new.rounds:
            notes["lengths stay as they were published"].append(match)
        kept = new.model_copy(update={"rounds": old.rounds})
        events = [kept if event is new else event for event in events]
    # One team is enough to tell the sides by: the other's name may be what was edited.
    if _same(old.home, new.away) or _same(old.away, new.home):
        if key in reading.guessed_sides:
            notes["home and away stay as they were published"].append(match)
            return [_swapped(event) for event in events]
        notes["home and away have changed places since they were published"].append(match)
    return events


def _keeps_length(old: MatchScheduled, events: list[Event], facts: Facts, reading: Reading) -> bool:
    """Whether the published length is better than the sheet's guess."""
    in_sheet = _last_fought(events)
    if in_sheet > (old.rounds or DEFAULT_LENGTH):
        return False
    under_way = reading.guessed_lengths[old.season, old.match_id] == "under way"
    # Cutting a match short because its last row was deleted would void that round in effect.
    edited = {event.fact: event for event in events}
    return under_way or _last_fought(list((facts | edited).values())) > in_sheet


def _last_fought(events: list[Event]) -> int:
    results = (event for event in events if isinstance(event, RoundResult))
    return max((each.round for each in results if kind_of(each.method) != "award"), default=0)


def _same(team: str, other: str) -> bool:
    return team.casefold() == other.casefold()


def _swapped(event: Event) -> Event:
    return event.model_copy(
        update={
            _OTHER_SIDE[name[:4]] + name[4:]: value
            for name, value in event
            if name[:4] in _OTHER_SIDE
        }
    )


def _removals(facts: Facts, events: list[Event] | None) -> Iterator[Event]:
    """A void has the revision that stands, so that putting the row back undoes it."""
    given = {event.fact for event in events or ()}
    if _is_cancelled(facts):
        return
    for fact, event in facts.items():
        if fact in given:
            continue
        known = event.model_dump(include={"season", "match_id", "sport", "pool", "bout_id"})
        if isinstance(event, BoutCompleted) and not event.from_card:
            yield BoutVoided(**known, revision=event.revision)
        elif isinstance(event, RoundResult) and events:
            yield RoundVoided(**known, round=event.round, revision=event.revision)
        elif isinstance(event, MatchScheduled) and not events:
            revision = facts["status"].revision if "status" in facts else 1
            yield MatchStatus(**known, status="cancelled", revision=revision)


def _is_cancelled(facts: Facts) -> bool:
    ruling = facts.get("status")
    return isinstance(ruling, MatchStatus) and ruling.status == "cancelled"
