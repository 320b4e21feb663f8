"""The running totals of a career. Each bout adds to them in constant time."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from roundcast.models.boxing.bouts import Bout, WinLossDraw
from roundcast.models.boxing.parameters import BoxingParameters
from roundcast.models.careers import names_after

# Fractions are summed as integer multiples of 1 / ONE. That holds every float met here without
# rounding, so a sum is the same in any order, and a term can be taken out again.
ONE = 2**80
KG_A_POUND = 0.45359237
# A boxer's second bout lies exactly one deviation from their mean, and must count as reaching it.
TOLERANCE = 1e-9


class Sums(NamedTuple):
    """What the metrics need of a window of bouts."""

    bouts: int = 0
    first_day: int = 0
    last_day: int = 0
    informative: int = 0
    levels: int = 0
    """Of opposition, times `ONE`."""
    opponent_wins: int = 0
    opponent_losses: int = 0
    weighed: int = 0
    """Bouts with a weight limit."""
    natural_heights: int = 0
    """The squared heights at which those limits are a natural weight, times `ONE`. The boxer's
    own height stays out of the sum, as a later bout may give another."""

    def plus(self, bouts: Iterable[Bout], parameters: BoxingParameters) -> "Sums":
        count, first_day, last_day, informative, levels, wins, losses, weighed, heights = self
        shrinkage, cutting = parameters.opposition_shrinkage, parameters.weight_cutting
        for bout in bouts:
            count += 1
            last_day = bout.place[0].toordinal()
            first_day = first_day or last_day
            won, lost, _ = bout.opponent_record
            if won + lost:
                informative += 1
                levels += int(ONE * (100 * won / (won + lost + shrinkage)))
                wins += won
                losses += lost
            if bout.limit_lb is not None:
                reference_bmi = cutting.bmi_base + cutting.bmi_per_lb * bout.limit_lb
                weighed += 1
                heights += int(ONE * (bout.limit_lb * KG_A_POUND / reference_bmi))
        return Sums(count, first_day, last_day, informative, levels, wins, losses, weighed, heights)


class Risks(NamedTuple):
    """How often a boxer has met opposition well above or below their usual level."""

    high: int = 0
    low: int = 0
    squared_levels: int = 0

    def after(self, level: int, sums: Sums, threshold: float) -> "Risks":
        """Classify one informative bout. `sums` includes it already."""
        squares = self.squared_levels + level**2
        count = sums.informative
        above_mean = (count * level - sums.levels) / (count * ONE)
        deviation = math.sqrt((count * squares - sums.levels**2) / (count * ONE) ** 2)
        unusual = deviation > TOLERANCE and abs(above_mean) >= threshold * deviation - TOLERANCE
        high, low = unusual and above_mean > 0, unusual and above_mean < 0
        return Risks(self.high + high, self.low + low, squares)


class BoxingTotals(NamedTuple):
    """A career up to some bout."""

    record: WinLossDraw = WinLossDraw()
    sums: Sums = Sums()
    risks: Risks = Risks()
    no_contests: int = 0
    name: str = ""
    division: str | None = None
    height_cm: float | None = None
    names: tuple[str, ...] = ()

    def after(self, bout: Bout, parameters: BoxingParameters) -> "BoxingTotals":
        sums, risks = self.sums.plus([bout], parameters), self.risks
        if sums.informative > self.sums.informative:
            risks = risks.after(sums.levels - self.sums.levels, sums, parameters.risk_threshold)
        return BoxingTotals(
            record=(bout.given_record or self.record).after(bout.outcome),
            sums=sums,
            risks=risks,
            no_contests=self.no_contests + (bout.outcome == "N"),
            name=(bout.is_merged and self.name) or bout.name,
            division=bout.division or self.division,
            height_cm=bout.height_cm or self.height_cm,
            names=names_after(self.names, bout.name),
        )
