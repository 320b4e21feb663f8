"""The pool's newest date, whose bouts may still arrive in any order, change or be voided.

A bout on that date reaches only its parties: two fighters, and any belt. Each party's state from
that morning is kept, so they can be wound back and their bouts of the day folded again.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from roundcast.models.core.unit import Shelf, Unit, shelf
from roundcast.models.events import BoutCompleted
from roundcast.models.mma.bout import belt_at_stake
from roundcast.models.mma.goat import eras
from roundcast.models.mma.goat.dominance import Differentials, differentials_of
from roundcast.models.mma.outcomes import minutes_fought
from roundcast.models.mma.parameters import MmaParameters
from roundcast.models.mma.ratings import pace
from roundcast.models.mma.shelves import CAREERS, HISTORIES, HOLDERS, MILESTONES, milestone_key

_STATES: dict[str, Shelf[Any]] = {"athlete": CAREERS, "belt": HOLDERS}


class _Morning(NamedTuple):
    day: int
    state: str | None
    """The party as it was before that day, encoded so that later bouts cannot change it."""
    bouts: list[str]
    """The party's bouts of that day."""


class _Trace(NamedTuple):
    """What a bout touched when it was folded, which a correction no longer says."""

    parties: list[str]
    era_groups: list[str]
    era_sample: Differentials | None
    year: int
    pace_totals: pace.Totals


class Rewound(NamedTuple):
    bouts: set[str]
    athletes: set[str]


_MORNINGS = shelf("mornings", _Morning)
_TRACES = shelf("traces", _Trace)


def remember(unit: Unit, bout: BoutCompleted, parameters: MmaParameters) -> None:
    """Call before folding a bout of the open day."""
    day, parties = bout.date.toordinal(), _parties(bout)
    unit.preload(_MORNINGS, parties)
    for party in parties:
        morning = unit.get(_MORNINGS, party)
        if morning is None or morning.day != day:
            kind, _, key = party.partition("/")
            state = unit.get(_STATES[kind], key)
            encoded = None if state is None else _STATES[kind].encode(state).decode()
            morning = _Morning(day, encoded, [])
        unit.put(_MORNINGS, party, morning._replace(bouts=[*morning.bouts, bout.subject]))
    sampled = parameters.eras.adjust and bout.result != "no_contest"
    counts = pace.action_counts(bout) if parameters.built_in_ratings else []
    trace = _Trace(
        parties,
        eras.era_groups(bout, parameters.eras),
        differentials_of(bout) if sampled else None,
        bout.date.year,
        pace.totals_of(counts, minutes_fought(bout)),
    )
    unit.put(_TRACES, bout.subject, trace)


def rewind(
    unit: Unit, day: int, outdated: Iterable[str], incoming: Iterable[BoutCompleted]
) -> Rewound:
    """Undo the outdated bouts, and all of the day's that are linked to them or to the incoming."""
    rewound = Rewound(set(), set())
    parties = [party for bout in incoming for party in _parties(bout)]
    for bout_id in outdated:
        parties += _undo_bout(unit, bout_id, rewound)
    while parties:
        party = parties.pop()
        morning = unit.get(_MORNINGS, party)
        if morning is not None and morning.day == day:
            _restore(unit, party, morning, rewound)
            for bout_id in morning.bouts:
                parties += _undo_bout(unit, bout_id, rewound)
    return rewound


def _undo_bout(unit: Unit, bout_id: str, rewound: Rewound) -> list[str]:
    """Gives the bout's parties, unless it was undone already."""
    trace = unit.get(_TRACES, bout_id)
    if trace is None:
        return []
    unit.put(_TRACES, bout_id, None)
    rewound.bouts.add(bout_id)
    if trace.era_sample is not None:
        eras.retract(unit, trace.era_sample, trace.era_groups)
    pace.add_to_year(unit, trace.year, trace.pace_totals, times=-1)
    return trace.parties


def _restore(unit: Unit, party: str, morning: _Morning, rewound: Rewound) -> None:
    kind, _, key = party.partition("/")
    states = _STATES[kind]
    unit.put(states, key, None if morning.state is None else states.decode(morning.state.encode()))
    unit.put(_MORNINGS, party, None)
    if states is CAREERS:
        earlier = (unit.get(HISTORIES, key) or [])[: -len(morning.bouts)]
        unit.put(HISTORIES, key, earlier or None)
        for undone in range(len(morning.bouts)):
            unit.put(MILESTONES, milestone_key(key, len(earlier) + undone + 1), None)
        rewound.athletes.add(key)


def _parties(bout: BoutCompleted) -> list[str]:
    athletes = [f"athlete/{bout.red.athlete_id}", f"athlete/{bout.blue.athlete_id}"]
    belt = belt_at_stake(bout)
    return athletes if belt is None else [*athletes, f"belt/{belt}"]
