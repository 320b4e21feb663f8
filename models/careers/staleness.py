"""Finds the athletes whom the pool's date has moved, without looking at the others.

Each is filed in a sorted index under what they were last written with. The current ones then lie
in a few known ranges, and whatever lies between the ranges is stale, whichever way the date has
gone. If it moves back, those not yet rewritten are simply current again.

A sport's `limits` are the most idle days that each step of recency allows, shortest first.
"""

import datetime as dt
import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from roundcast.models.careers.views import RankingDates
from roundcast.models.core.aggregate import Aggregate

# Each names an index, and the task that brings it up to date.
BY_TODAY = "recency"
BY_PREVIOUS = "previous recency"
ATHLETES_A_STEP = 100
"""An event waits for at most one step, and an athlete costs a fraction of a millisecond."""

# More than any date's ordinal, so that the steps of recency do not overlap in their index.
_STEP_WIDTH = 10**7
_FOUGHT_SINCE = -1
"""The step, on the previous date, of whoever has fought after it."""


class PoolDates(NamedTuple):
    """As ordinals. 0 is no date."""

    today: int = 0
    previous: int = 0
    """What the pool's date was before the bouts of its newest one."""

    def as_of(self, date: dt.date | None) -> "PoolDates":
        """With the date that a reader asked for, if any, in place of the newest bout's."""
        return self._replace(today=date.toordinal()) if date and self.today else self

    def heading(self) -> RankingDates:
        return {
            "as_of": dt.date.fromordinal(self.today).isoformat(),
            "previous_as_of": dt.date.fromordinal(self.previous).isoformat()
            if self.previous
            else None,
        }


def defer_stale(pool: Aggregate, before: PoolDates, now: PoolDates) -> None:
    """Call before ranking anyone, so that these tasks come ahead of the rankings' own."""
    if now.today != before.today:
        pool.defer(BY_TODAY)
    if now.previous != before.previous:
        pool.defer(BY_PREVIOUS)


def file_today(
    pool: Aggregate, athlete_id: str, last_day: int | None, today: int, limits: Sequence[int]
) -> None:
    pool.place(BY_TODAY, athlete_id, last_day and _filed(last_day, today, limits))


def file_previous(
    pool: Aggregate, athlete_id: str, last_day: int | None, previous: int, limits: Sequence[int]
) -> None:
    """`last_day` is that of their latest bout, even if it came after the previous date."""
    if last_day and last_day > previous:
        pool.place(BY_PREVIOUS, athlete_id, _FOUGHT_SINCE * _STEP_WIDTH + previous)
    else:
        pool.place(BY_PREVIOUS, athlete_id, last_day and _filed(last_day, previous, limits))


def next_stale(pool: Aggregate, task: str, dates: PoolDates, limits: Sequence[int]) -> list[str]:
    """Whom to write and file again, in one step of `BY_TODAY` or `BY_PREVIOUS`."""
    if task == BY_TODAY:
        return next_outside(pool, task, _current(dates.today, limits))
    fought_since = _FOUGHT_SINCE * _STEP_WIDTH + dates.previous
    return next_outside(
        pool, task, [(fought_since, fought_since), *_current(dates.previous, limits)]
    )


def next_outside(pool: Aggregate, index: str, ranges: Sequence[tuple[int, int]]) -> list[str]:
    """One step's members that are in none of the ranges, which are inclusive and rising.

    If there may be more, the task that is named as the index is deferred again.
    """
    lows = [-math.inf] + [last + 1 for _, last in ranges]
    highs = [first - 1 for first, _ in ranges] + [math.inf]
    found: dict[str, float] = {}
    for low, high in zip(lows, highs, strict=True):
        found.update(pool.lowest(index, ATHLETES_A_STEP - len(found), low, high))
        if len(found) == ATHLETES_A_STEP:
            pool.defer(index)
            break
    return list(found)


def _filed(last_day: int, day: int, limits: Sequence[int]) -> int:
    return bisect_left(limits, day - last_day) * _STEP_WIDTH + last_day


def _current(day: int, limits: Sequence[int]) -> list[tuple[int, int]]:
    earliest = [day - limit for limit in limits] + [0]
    latest = [day] + [day - limit - 1 for limit in limits]
    return [
        (step * _STEP_WIDTH + max(0, first), step * _STEP_WIDTH + last)
        for step, (first, last) in enumerate(zip(earliest, latest, strict=True))
        if last >= 0
    ]
