"""Finds the cards that the pool's date or mean level has moved, without looking at the others.

Each card is filed in two sorted indexes under what it was written with. The current cards then
lie in a few known ranges, and whatever lies between the ranges is stale, whichever way the date
or the mean has gone. If either moves back, the cards not yet rewritten are simply current again.
"""

import math

from roundcast.models.boxing import metrics
from roundcast.models.boxing.career import BoxingCareer
from roundcast.models.boxing.parameters import AgeActivity
from roundcast.models.core.unit import Unit

BY_RECENCY = "recency"
BY_MU_GLOBAL = "mu_global"
# More than any date's ordinal, so that the steps of recency do not overlap in their index.
_STEP_WIDTH = 10**7


def file_card(unit: Unit, career: BoxingCareer, recency_step: int, mu_global: float | None) -> None:
    unit.place(BY_RECENCY, career.id, recency_step * _STEP_WIDTH + career.tally.sums.last_day)
    # With as many high risks as low ones, the risk factor is 50 whatever the mean.
    balanced = career.tally.risks.high == career.tally.risks.low
    unit.place(BY_MU_GLOBAL, career.id, None if balanced else _tenths(mu_global))


def forget_card(unit: Unit, boxer_id: str) -> None:
    unit.place(BY_RECENCY, boxer_id, None)
    unit.place(BY_MU_GLOBAL, boxer_id, None)


def moved_by_date(unit: Unit, today: int, parameters: AgeActivity, count: int) -> list[str]:
    limits = metrics.recency_limits(parameters)
    earliest = [today - limit for limit in limits] + [0]
    latest = [today] + [today - limit - 1 for limit in limits]
    current = [
        (step * _STEP_WIDTH + first, step * _STEP_WIDTH + last)
        for step, (first, last) in enumerate(zip(earliest, latest, strict=True))
    ]
    return _outside(unit, BY_RECENCY, current, count)


def moved_by_mu_global(unit: Unit, mu_global: float | None, count: int) -> list[str]:
    return _outside(unit, BY_MU_GLOBAL, [(_tenths(mu_global), _tenths(mu_global))], count)


def _tenths(mu_global: float | None) -> int:
    return round(10 * (mu_global or 0))


def _outside(unit: Unit, index: str, ranges: list[tuple[int, int]], count: int) -> list[str]:
    """Up to `count` members in none of the ranges, which are inclusive and in rising order."""
    lows = [-math.inf] + [last + 1 for _, last in ranges]
    highs = [first - 1 for first, _ in ranges] + [math.inf]
    found: dict[str, float] = {}
    for low, high in zip(lows, highs, strict=True):
        if len(found) < count:
            found.update(unit.lowest(index, count - len(found), low, high))
    return list(found)
