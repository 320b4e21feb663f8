"""The GOAT method's formulas. Their weights and ranges are the published ones."""

import math
from functools import lru_cache
from operator import attrgetter
from typing import cast

from roundcast.models.careers import scale
from roundcast.models.mma.career import MmaCareer
from roundcast.models.mma.goat.belts import TitleRecord
from roundcast.models.mma.goat.blend import blend
from roundcast.models.mma.goat.tally import DRAW, MmaTotals
from roundcast.models.mma.parameters import LongevityWeights, MmaParameters
from roundcast.models.mma.views import Components

CONSISTENCY_MIN_BOUTS = 4
RECENT_BOUT_WEIGHT = 0.5
DOMINANCE_SHRINK_BOUTS = 2
USUAL_FINISH_RATE, FINISH_SHRINK_WINS = 0.35, 3

# Most careers are short, so a formula of a few counts meets the same ones again and again.
_remembered = lru_cache(maxsize=2**13)
_goat_weights = attrgetter(*Components.__annotations__)
_longevity_weights = attrgetter(*LongevityWeights.model_fields)


def components_of(career: MmaCareer, parameters: MmaParameters) -> Components:
    tally = career.tally
    return {
        "peak": peak(tally),
        "resume": _diminishing(tally.win_points, parameters.resume_k),
        "championship": _diminishing(title_points(career.titles), parameters.championship_k),
        "dominance": dominance(tally),
        "longevity": longevity(
            _longevity_weights(parameters.longevity_weights),
            tally.fights,
            tally.seasons,
            tally.strong_opponents,
            tally.elite_opponents,
            career.titles.years,
            tally.strong_entries,
        ),
        "consistency": consistency(tally),
        "finishing": finishing(tally.wins, tally.finishes, tally.strong_finishes),
        "fight_iq": career.fight_iq,
    }


def goat_score(components: Components, tally: MmaTotals, parameters: MmaParameters) -> float | None:
    """Peak and Resume are required, and Resume is never missing."""
    if tally.bouts < parameters.min_bouts or components["peak"] is None:
        return None
    parts = list(zip(_goat_weights(parameters.weights), scores(components).values(), strict=True))
    for weight, score in parts:
        if weight and score is not None:
            return blend(*parts)
    return None


def scores(components: Components) -> dict[str, float | None]:
    return cast("dict[str, float | None]", components)


def peak(tally: MmaTotals) -> float | None:
    best = tally.window.best
    return None if best is None else scale(best, 40, 80)


def title_points(titles: TitleRecord) -> float:
    if not titles.fights:
        return 0.0
    extra_divisions = max(0, len(titles.won) - 1)
    points = (
        12 * titles.championship_wins
        + 5 * titles.interim_wins
        + 7 * titles.defenses
        + 2 * titles.longest_streak
        + 4 * titles.years
        + 12 * extra_divisions
    )
    win_rate = 1 - titles.losses / titles.fights
    return points * (0.7 + 0.3 * win_rate)


def dominance(tally: MmaTotals) -> float | None:
    bouts = tally.with_statistics
    if not bouts:
        return None
    return 50 + (tally.dominance_total / bouts - 50) * bouts / (bouts + DOMINANCE_SHRINK_BOUTS)


@_remembered
def longevity(
    weights: tuple[float, ...],
    fights: int,
    seasons: int,
    strong_opponents: int,
    elite_opponents: int,
    title_years: float,
    strong_entries: int,
) -> float:
    parts = (
        scale(fights, 0, 25),
        scale(seasons, 0, 12),
        scale(strong_opponents, 0, 12),
        scale(elite_opponents, 0, 6),
        scale(title_years, 0, 5),
        scale(strong_entries, 0, 15),
    )
    return blend(*zip(weights, parts, strict=True))


def consistency(tally: MmaTotals) -> float | None:
    if tally.bouts < CONSISTENCY_MIN_BOUTS:
        return None
    ratings, steadiness, few_drops, against_equals = tally.ratings, None, None, None
    if ratings.count >= 2:
        steadiness = scale(math.sqrt(ratings.squared_deviations / ratings.count), 12, 2)
        few_drops = scale(ratings.drops / (ratings.count - 1), 0.4, 0)
    if tally.comparable_bouts:
        against_equals = 100 * tally.comparable_score / tally.comparable_bouts
    discount = 1 - RECENT_BOUT_WEIGHT
    won = tally.wins + DRAW * tally.draws - discount * sum(tally.recent_scores)
    win_rate = 100 * won / (tally.bouts - discount * len(tally.recent_scores))
    return blend((35, steadiness), (35, win_rate), (20, few_drops), (10, against_equals))


@_remembered
def finishing(wins: int, finishes: int, strong_finishes: int) -> float:
    rate = (finishes + FINISH_SHRINK_WINS * USUAL_FINISH_RATE) / (wins + FINISH_SHRINK_WINS)
    return blend(
        (40, scale(rate, 0.10, 0.80)),
        (30, scale(finishes, 0, 12)),
        (30, scale(strong_finishes, 0, 6)),
    )


def evidence_strength(career: MmaCareer) -> float:
    tally = career.tally
    # Without a bout, every count below is 0 too.
    bouts = tally.bouts or 1
    return blend(
        (25, scale(tally.fights, 0, 15)),
        (25, 100 * tally.with_statistics / bouts),
        (20, 100 * tally.rated_opponents / bouts),
        (10, 100 * tally.ratings.count / bouts),
        (10, 0 if career.fight_iq is None else 100),
        (10, 100 * tally.with_title_data / bouts),
    )


def _diminishing(points: float, k: float) -> float:
    return 100 * (1 - math.exp(-points / k))
