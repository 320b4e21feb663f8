"""An MMA pool's fold. A late bout moves ratings everywhere, so it starts the pool over."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

import orjson

from roundcast.models.careers import (
    BY_TODAY,
    CONTENDERS,
    OVERALL,
    PoolDates,
    bout_order,
    bouts_by_key,
    changed_bouts,
    defer_stale,
    head_rankings,
    is_ranking,
    next_stale,
    preload_athletes,
    preload_ranks,
    preload_ranks_on_eve,
    show_ranking,
)
from roundcast.models.core.unit import Shelf, StartOver, Unit, shelf
from roundcast.models.events import BoutCompleted
from roundcast.models.mma import open_day
from roundcast.models.mma.bout import fold_bout
from roundcast.models.mma.cards import place_on_eve, show_athlete, show_card
from roundcast.models.mma.parameters import MmaParameters
from roundcast.models.mma.ranking import MOST_IDLE_DAYS
from roundcast.models.mma.shelves import CAREERS, HISTORIES, PARAMETERS


class _Newest(NamedTuple):
    """The pool's date."""

    day: int
    bouts: int
    """How many stand on that date."""
    last: tuple[dt.date, int, str]
    """No bout folded so far comes after this place in the order."""
    eve: int
    """The latest earlier date with a bout, or 0."""


_NEWEST = shelf("newest", _Newest)
_DAYS = Shelf[int]("bout days", orjson.dumps, orjson.loads)
"""The ordinal of each standing bout's date."""


class MmaFold:
    def __init__(self, parameters: MmaParameters, as_of: dt.date | None = None) -> None:
        self._parameters = parameters
        self._as_of = as_of

    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        bouts = dict(changed_bouts(unit, changed))
        incoming = sorted(filter(None, bouts.values()), key=bout_order)
        newest = unit.get(_NEWEST, "")
        before = self._dates(newest)
        athletes: set[str] = set()
        if newest is not None:
            newest, incoming, athletes = _make_room(unit, newest, list(bouts), incoming)
        elif incoming:
            unit.put(PARAMETERS, "", self._parameters)
        athletes.update(c.athlete_id for bout in incoming for c in (bout.red, bout.blue))
        unit.preload(CAREERS, athletes)
        unit.preload(HISTORIES, athletes)
        preload_ranks(unit, list(athletes))
        preload_ranks_on_eve(unit, list(athletes))
        preload_athletes(unit, athletes)
        for bout in incoming:
            if bout.date == incoming[-1].date:
                open_day.remember(unit, bout, self._parameters)
            fold_bout(unit, bout, self._parameters)
            unit.put(_DAYS, bout.subject, bout.date.toordinal())
        newest = _moved_on(newest, incoming)
        if newest is None:
            return
        unit.put(_NEWEST, "", newest)
        dates = self._dates(newest)
        defer_stale(unit, before, dates)
        for athlete_id in sorted(athletes):
            show_athlete(unit, athlete_id, dates, self._parameters)
        heading, weights = dates.heading(), self._parameters.weights.model_dump()
        head_rankings(unit, {OVERALL: {**heading, "weights": weights}, CONTENDERS: heading})

    def follow_up(self, unit: Unit, task: str) -> None:
        if is_ranking(task):
            show_ranking(unit, task)
            return
        dates = self._dates(unit.get(_NEWEST, ""))
        athletes = next_stale(unit, task, dates, [MOST_IDLE_DAYS])
        unit.preload(HISTORIES, athletes)
        if task == BY_TODAY:
            unit.preload(CAREERS, athletes)
            preload_ranks(unit, athletes)
            for athlete_id in athletes:
                show_card(unit, athlete_id, dates.today, self._parameters)
        else:
            preload_ranks_on_eve(unit, athletes)
            for athlete_id in athletes:
                place_on_eve(unit, athlete_id, dates.eve)

    def _dates(self, newest: _Newest | None) -> PoolDates:
        if newest is None:
            return PoolDates()
        return PoolDates(self._as_of.toordinal() if self._as_of else newest.day, newest.eve)


def _make_room(
    unit: Unit, newest: _Newest, changed: Sequence[str], incoming: list[BoutCompleted]
) -> tuple[_Newest, list[BoutCompleted], set[str]]:
    """Wind back what the changes reach. Gives what is left, what to fold, and whom it touched."""
    unit.preload(_DAYS, changed)
    outdated = {key: day for key in changed if (day := unit.get(_DAYS, key)) is not None}
    days = [*outdated.values(), *(bout.date.toordinal() for bout in incoming)]
    # If its last bout goes, the pool's date falls back to one whose morning was not kept.
    emptied = len(outdated) == newest.bouts and not incoming
    if emptied or min(days, default=newest.day) < newest.day:
        raise StartOver
    if not outdated and (not incoming or bout_order(incoming[0]) > newest.last):
        return newest, incoming, set()
    same_day = [bout for bout in incoming if bout.date.toordinal() == newest.day]
    rewound = open_day.rewind(unit, newest.day, outdated, same_day)
    for key in outdated:
        unit.put(_DAYS, key, None)
    again = bouts_by_key(unit, sorted(rewound.bouts - outdated.keys()))
    left = newest._replace(bouts=newest.bouts - len(rewound.bouts))
    return left, sorted(incoming + again, key=bout_order), rewound.athletes


def _moved_on(newest: _Newest | None, folded: list[BoutCompleted]) -> _Newest | None:
    if not folded:
        return newest
    last = folded[-1]
    day, bouts = last.date.toordinal(), sum(bout.date == last.date for bout in folded)
    if newest is not None and day == newest.day:
        return newest._replace(bouts=newest.bouts + bouts, last=max(newest.last, bout_order(last)))
    earlier = [bout.date.toordinal() for bout in folded[:-bouts]]
    if newest is not None:
        earlier.append(newest.day if newest.bouts else newest.eve)
    return _Newest(day, bouts, bout_order(last), max(earlier, default=0))
