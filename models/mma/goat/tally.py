"""The running totals that the components are read from. A bout never rereads a career."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from roundcast.models.mma.goat.blend import blend
from roundcast.models.mma.parameters import MmaParameters, Tiers

WIN, DRAW, LOSS = 1.0, 0.5, 0.0

# The method's own constants.
WIN_BONUS, LOSS_PENALTY, DRAW_SHARE = 10, 40, 0.6
ELITE_POINTS, STRONG_POINTS, SOLID_POINTS, WEAK_POINTS, UNRATED_POINTS = 4, 2, 1, 0.4, 0.25
TITLE_WIN_FACTOR = 1.5
RECENT_BOUTS = 3
RATING_DROP = 5
COMPARABLE_WITHIN = 5
# In floating point, 65.4 - 60.4 is a little over 5.
TOLERANCE = 1e-9


class Showing(NamedTuple):
    """One fighter's side of a bout with a result. The ratings are pre-fight."""

    score: float
    rating: float | None
    opponent_rating: float | None
    fight_iq: float | None
    finish: bool
    title: str | None
    dominance: float | None


@dataclass(slots=True)
class PeakWindow:
    """The latest bouts, and the best that any run of them has been."""

    ratings: list[float | None] = field(default_factory=list)
    qualities: list[float | None] = field(default_factory=list)
    fight_iqs: list[float | None] = field(default_factory=list)
    best: float | None = None

    def add(self, showing: Showing, parameters: MmaParameters) -> None:
        size = parameters.peak_window
        self.ratings.append(showing.rating)
        self.qualities.append(_result_quality(showing, parameters.unrated_opponent))
        self.fight_iqs.append(showing.fight_iq)
        del self.ratings[:-size], self.qualities[:-size], self.fight_iqs[:-size]
        if len(self.ratings) < size or (rating := _mean(self.ratings)) is None:
            return
        level = blend((60, rating), (25, _mean(self.qualities)), (15, _mean(self.fight_iqs)))
        self.best = level if self.best is None else max(self.best, level)


@dataclass(slots=True)
class OwnRatings:
    """The known pre-fight ratings, by Welford's method."""

    count: int = 0
    mean: float = 0.0
    squared_deviations: float = 0.0
    drops: int = 0
    last: float | None = None

    def add(self, rating: float) -> None:
        self.count += 1
        step = rating - self.mean
        self.mean += step / self.count
        self.squared_deviations += step * (rating - self.mean)
        self.drops += self.last is not None and self.last - rating > RATING_DROP + TOLERANCE
        self.last = rating


@dataclass(slots=True)
class MmaTotals:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    no_contests: int = 0
    seasons: int = 0
    recent_scores: list[float] = field(default_factory=list)
    window: PeakWindow = field(default_factory=PeakWindow)
    ratings: OwnRatings = field(default_factory=OwnRatings)
    win_points: float = 0.0
    dominance_total: float = 0.0
    with_statistics: int = 0
    with_title_data: int = 0
    rated_opponents: int = 0
    strong_opponents: int = 0
    elite_opponents: int = 0
    strong_entries: int = 0
    comparable_bouts: int = 0
    comparable_score: float = 0.0
    finishes: int = 0
    strong_finishes: int = 0

    @property
    def bouts(self) -> int:
        """Those with a result."""
        return self.wins + self.losses + self.draws

    @property
    def fights(self) -> int:
        return self.bouts + self.no_contests

    def add(self, showing: Showing, parameters: MmaParameters) -> None:
        score, rating, opponent = showing.score, showing.rating, showing.opponent_rating
        tiers = parameters.tiers
        self.wins += score == WIN
        self.draws += score == DRAW
        self.losses += score == LOSS
        self.recent_scores = [*self.recent_scores, score][-RECENT_BOUTS:]
        self.window.add(showing, parameters)
        self.with_title_data += showing.title is not None
        if showing.dominance is not None:
            self.with_statistics += 1
            self.dominance_total += showing.dominance
        if score == WIN:
            for_a_belt = showing.title in ("interim", "undisputed")
            self.win_points += _win_points(opponent, tiers) * (
                TITLE_WIN_FACTOR if for_a_belt else 1
            )
            self.finishes += showing.finish
        if rating is not None:
            self.ratings.add(rating)
            self.strong_entries += rating >= tiers.strong
        if opponent is not None:
            self.rated_opponents += 1
            self.strong_opponents += opponent >= tiers.strong
            self.elite_opponents += opponent >= tiers.elite
            self.strong_finishes += score == WIN and showing.finish and opponent >= tiers.strong
            if rating is not None and abs(rating - opponent) <= COMPARABLE_WITHIN + TOLERANCE:
                self.comparable_bouts += 1
                self.comparable_score += score


def _result_quality(showing: Showing, unrated: float) -> float:
    opponent = unrated if showing.opponent_rating is None else showing.opponent_rating
    if showing.score == DRAW:
        return DRAW_SHARE * opponent
    return opponent + WIN_BONUS if showing.score == WIN else opponent - LOSS_PENALTY


def _win_points(opponent: float | None, tiers: Tiers) -> float:
    if opponent is None:
        return UNRATED_POINTS
    if opponent >= tiers.elite:
        return ELITE_POINTS
    if opponent >= tiers.strong:
        return STRONG_POINTS
    return SOLID_POINTS if opponent >= tiers.solid else WEAK_POINTS


def _mean(values: list[float | None]) -> float | None:
    known = len(values) - values.count(None)
    return math.fsum(filter(None, values)) / known if known else None
