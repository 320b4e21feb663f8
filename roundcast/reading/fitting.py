"""One match or bout of a sheet, fitted to what stands under its id."""

from collections.abc import Callable, Sequence

from roundcast.models.core.event import Event
from roundcast.models.core.fields import Part
from roundcast.models.events import (
    BoutCompleted,
    BoutScheduled,
    MatchHold,
    MatchScheduled,
    MatchStatus,
    RoundResult,
)
from roundcast.models.matches import kind_of
from roundcast.reading.findings import Reading, quoted
from roundcast.reading.values import name_key

DEFAULT_LENGTH = 24

Facts = dict[str, Event]
"""The standing events of one match or bout, by fact."""
Billing = MatchScheduled | BoutScheduled | BoutCompleted
"""The event that says who meets whom, and when."""
Note = Callable[[str, str], None]
"""Takes a warning's subject, and an example."""

_OTHER_SIDE = {"home": "away", "away": "home"}
_OF_A_FIXTURE = ("week", "time", "venue")
_OF_A_RESULT = ("table", "stage", "date")


def opponents(event: Billing) -> list[str]:
    if isinstance(event, MatchScheduled):
        return [event.home, event.away]
    return [event.red.name, event.blue.name]


def called(event: Billing) -> str:
    return f"{'match' if isinstance(event, MatchScheduled) else 'bout'} {quoted(event.subject)}"


def described(event: Billing) -> str:
    return " v ".join(map(quoted, opponents(event))) + (f" of {event.date}" if event.date else "")


def is_another(old: Billing, new: Billing) -> bool:
    """Between other people and on another day: no correction, but an id that is used again."""
    is_moved = bool(old.date and new.date and old.date != new.date)
    return is_moved and _in_both(old, new) < 2 and new.revision <= old.revision


def fit(
    events: list[Event], new: Billing, facts: Facts, reading: Reading, note: Note
) -> list[Event]:
    """The events to publish in place of these, one for one."""
    old = facts[new.fact]
    assert isinstance(old, Billing)
    if not _in_both(old, new) or (old.date and new.date and old.date != new.date):
        note("replaced under the same id", f"{called(new)} was {described(old)}")
    if isinstance(old, MatchScheduled) and isinstance(new, MatchScheduled):
        return _fit_match(events, old, new, facts, reading, note)
    if isinstance(old, BoutScheduled) and isinstance(new, BoutScheduled):
        return _with(events, _fit_card(old, new, note))
    if lost := _lost(old, new):
        note(f"the sheet has no {', '.join(lost)}, so what was published is gone", called(new))
    return events


def is_cancelled(facts: Facts) -> bool:
    ruling = facts.get("status")
    return isinstance(ruling, MatchStatus) and ruling.status == "cancelled"


def _in_both(old: Billing, new: Billing) -> int:
    """How many of the two sides are the same, by name or by id."""
    same = len(set(map(name_key, opponents(old))) & set(map(name_key, opponents(new))))
    if isinstance(old, MatchScheduled) or isinstance(new, MatchScheduled):
        return same
    ids = [{one.red.athlete_id, one.blue.athlete_id} for one in (old, new)]
    return max(same, len(ids[0] & ids[1]))


def _lost(old: Billing, new: Billing) -> list[str]:
    lost = [name for name, value in old if value and getattr(new, name) is None]
    if isinstance(old, BoutCompleted) and isinstance(new, BoutCompleted):
        lost += ["statistics"] * bool(old.red.stats and not new.red.stats)
    return lost


def _fit_card(old: BoutScheduled, new: BoutScheduled, note: Note) -> BoutScheduled:
    """Judges' cards say little of a bout, so the rest of its schedule stays."""
    before, now = (list(map(name_key, opponents(one))) for one in (old, new))
    if before == now[::-1]:
        note("red and blue have changed places since they were published", called(new))
    if before != now:
        return new
    corners = {
        side: getattr(old, side).model_copy(update=_said(getattr(new, side)))
        for side in ("red", "blue")
    }
    return old.model_copy(update=_said(new) | corners | {"revision": new.revision})


def _said(part: Part) -> dict[str, object]:
    return {name: v for name, v in part if name in part.model_fields_set and v is not None}


def _fit_match(
    events: list[Event],
    old: MatchScheduled,
    new: MatchScheduled,
    facts: Facts,
    reading: Reading,
    note: Note,
) -> list[Event]:
    key, match = (new.unit, new.subject), called(new)
    is_fixture = key in reading.fixtures
    if is_cancelled(facts):
        note("cancelled matches count again only after a match_status of open", match)
    # Fixtures and results are kept in two sheets, and neither may undo the other.
    stays = (*_OF_A_FIXTURE, *_OF_A_RESULT, "rounds") if is_fixture else _OF_A_FIXTURE
    kept = {name: getattr(old, name) for name in stays if getattr(new, name) is None}
    for name in _OF_A_RESULT:
        if getattr(old, name) and not getattr(new, name) and not is_fixture:
            about = f"the sheet has no {name}, so the published one is gone (--fill {name}=...)"
            note(about, f"{match} had {quoted(str(getattr(old, name)))}")
    if key in reading.guessed_lengths and _keeps_length(old, events, facts, reading):
        if (old.rounds or DEFAULT_LENGTH) != new.rounds:
            note("lengths stay as they were published", match)
        kept["rounds"] = old.rounds
    kept = {name: value for name, value in kept.items() if value != getattr(new, name)}
    events = _with(events, new.model_copy(update=kept))
    # One team is enough to tell the sides by: the other's name may be what was edited.
    if name_key(old.home) == name_key(new.away) or name_key(old.away) == name_key(new.home):
        # A fixture cannot turn round the points that stand, so it may not turn the teams.
        if key in reading.guessed_sides or (is_fixture and facts.keys() != {new.fact}):
            note("home and away stay as they were published", match)
            return [_swapped(event) for event in events]
        # The hold keeps the old points on air, where they would go to the wrong team.
        if isinstance(hold := facts.get("hold"), MatchHold) and _keeps_points_on_air(hold):
            note("home and away stay as they were during a hold (send it again afterwards)", match)
            return [_swapped(event) for event in events]
        note("home and away have changed places since they were published", match)
    return events


def _keeps_points_on_air(hold: MatchHold) -> bool:
    return hold.through_round is not None and bool(hold.shown)


def _with(events: Sequence[Event], billing: Billing) -> list[Event]:
    return [billing if event.fact == billing.fact else event for event in events]


def _keeps_length(old: MatchScheduled, events: list[Event], facts: Facts, reading: Reading) -> bool:
    """Whether the published length is better than the sheet's guess."""
    in_sheet = _last_fought(events)
    if in_sheet > (old.rounds or DEFAULT_LENGTH):
        return False
    under_way = reading.guessed_lengths[old.unit, old.subject] == "under way"
    # Cutting a match short because its last row was deleted would void that round in effect.
    edited = {event.fact: event for event in events}
    return under_way or _last_fought(list((facts | edited).values())) > in_sheet


def _last_fought(events: list[Event]) -> int:
    results = (event for event in events if isinstance(event, RoundResult))
    return max((each.round for each in results if kind_of(each.method) != "award"), default=0)


def _swapped(event: Event) -> Event:
    return event.model_copy(
        update={
            _OTHER_SIDE[name[:4]] + name[4:]: value
            for name, value in event
            if name[:4] in _OTHER_SIDE
        }
    )
