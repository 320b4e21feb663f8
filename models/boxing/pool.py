"""The fold of a boxing pool: bouts in, cards and rankings out."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from roundcast.models.boxing import metrics, staleness
from roundcast.models.boxing.amendment import Amendment
from roundcast.models.boxing.bouts import from_each_corner
from roundcast.models.boxing.card import card_of
from roundcast.models.boxing.career import CAREERS, BoxingCareer
from roundcast.models.boxing.parameters import BoxingParameters
from roundcast.models.boxing.ranking import contender
from roundcast.models.boxing.views import BoxerCard
from roundcast.models.careers import (
    OVERALL,
    changed_bouts,
    head_rankings,
    list_athlete,
    preload_athletes,
    preload_ranks,
    rank,
    show_ranking,
)
from roundcast.models.core import paths
from roundcast.models.core.unit import Unit, shelf

# An event waits for at most one step, and a card costs a fraction of a millisecond.
CARDS_A_STEP = 100


class PoolContext(NamedTuple):
    """All that a card needs to know of the other boxers."""

    today: dt.date | None = None
    """None when no bout stands."""
    levels: int = 0
    informative: int = 0

    @property
    def mu_global(self) -> float | None:
        return metrics.mu_global(self.levels, self.informative)


PARAMETERS = shelf("parameters", BoxingParameters)
"""Those that the pool was folded with, for a reader who was not given them."""
_POOL = shelf("pool", PoolContext)
_BOUTS = shelf("bouts", tuple[dt.date, int, str, str])
"""By bout key, where its standing version is kept: date, order, and the two boxers."""
_BOUTS_BY_DAY = shelf("days", int)
_NEWEST_DAYS = "newest days"


class BoxingFold:
    def __init__(self, parameters: BoxingParameters, as_of: dt.date | None = None) -> None:
        self._parameters = parameters
        self._as_of = as_of

    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        amendment = Amendment(unit, self._parameters)
        gains_by_day = _take_in(unit, changed, amendment)
        amended = amendment.apply()
        before = unit.get(_POOL, "") or PoolContext()
        newest = _newest_day(unit, before.today, gains_by_day)
        pool = PoolContext(
            today=newest and (self._as_of or newest),
            levels=before.levels + sum(c.tally.sums.levels - old.levels for c, old in amended),
            informative=before.informative
            + sum(c.tally.sums.informative - old.informative for c, old in amended),
        )
        unit.put(_POOL, "", pool if pool.today else None)
        if bool(pool.today) != bool(before.today):
            unit.put(PARAMETERS, "", self._parameters if pool.today else None)
        careers = [career for career, _ in amended]
        preload_athletes(unit, [career.id for career in careers])
        for career, card in zip(careers, self._write_cards(unit, careers, pool), strict=True):
            list_athlete(unit, career.id, card, career.tally.names, career.tally.sums.bouts)
        if pool.today != before.today:
            unit.defer(staleness.BY_RECENCY)
        if pool.mu_global != before.mu_global:
            unit.defer(staleness.BY_MU_GLOBAL)
        heading = {"as_of": str(pool.today), "mu_global": pool.mu_global}
        head_rankings(unit, heading if pool.today else None)

    def follow_up(self, unit: Unit, task: str) -> None:
        if task.startswith(OVERALL):
            show_ranking(unit, task)
            return
        pool = unit.get(_POOL, "")
        if pool is None or pool.today is None:
            return
        if task == staleness.BY_RECENCY:
            today = pool.today.toordinal()
            ids = staleness.moved_by_date(unit, today, self._parameters.age_activity, CARDS_A_STEP)
        else:
            ids = staleness.moved_by_mu_global(unit, pool.mu_global, CARDS_A_STEP)
        unit.preload(CAREERS, ids)
        self._write_cards(unit, [career for key in ids if (career := unit.get(CAREERS, key))], pool)
        if len(ids) == CARDS_A_STEP:
            unit.defer(task)

    def _write_cards(
        self, unit: Unit, careers: list[BoxingCareer], pool: PoolContext
    ) -> list[BoxerCard | None]:
        parameters, mu_global = self._parameters, pool.mu_global
        cards = []
        preload_ranks(unit, [career.id for career in careers])
        for career in careers:
            card = None
            if career.recent and pool.today:
                idle_days = pool.today.toordinal() - career.tally.sums.last_day
                step = metrics.recency_step(idle_days, parameters.age_activity)
                card = card_of(career, step, mu_global, parameters)
                staleness.file_card(unit, career, step, mu_global)
            else:
                staleness.forget_card(unit, career.id)
            unit.show(f"{unit.path}/athletes/{paths.encode(career.id)}", card)
            rank(unit, career.id, card and contender(card, "career", parameters))
            cards.append(card)
        return cards


def _take_in(unit: Unit, changed: Sequence[str], amendment: Amendment) -> Counter[dt.date]:
    """Swap each bout's old version for its new one, and count the bouts that each day gains."""
    gains_by_day = Counter[dt.date]()
    unit.preload(_BOUTS, changed)
    for key, event in changed_bouts(unit, changed):
        if old := unit.get(_BOUTS, key):
            date, order, *boxers = old
            gains_by_day[date] -= 1
            for boxer_id in boxers:
                amendment.withdraw(boxer_id, (date, order, key))
        new = None
        if event:
            gains_by_day[event.date] += 1
            for boxer_id, bout in from_each_corner(event).items():
                amendment.add(boxer_id, bout)
            new = event.date, event.order, event.red.athlete_id, event.blue.athlete_id
        unit.put(_BOUTS, key, new)
    return gains_by_day


def _newest_day(unit: Unit, before: dt.date | None, gains: Counter[dt.date]) -> dt.date | None:
    """Keep count of the bouts on each day, as voiding the newest ones takes the date back."""
    unit.preload(_BOUTS_BY_DAY, [day.isoformat() for day in gains])
    for day, gain in gains.items():
        key = day.isoformat()
        count = (unit.get(_BOUTS_BY_DAY, key) or 0) + gain
        unit.put(_BOUTS_BY_DAY, key, count or None)
        unit.place(_NEWEST_DAYS, key, -day.toordinal() if count else None)
    if before and gains.get(before, 0) >= 0:
        return max([before, *(day for day, gain in gains.items() if gain > 0)])
    newest = unit.lowest(_NEWEST_DAYS, 1)
    return dt.date.fromisoformat(newest[0][0]) if newest else None
