"""The GOAT method's formulas. Their weights and ranges are the published ones."""

import math
from collections.abc import Iterable
from typing import cast

from roundcast.models.careers import scale
from roundcast.models.mma.belts import TitleRecord
from roundcast.models.mma.blend import blend
from roundcast.models.mma.career import Career
from roundcast.models.mma.parameters import LongevityWeights, MmaParameters
from roundcast.models.mma.tally import DRAW, Tally
from roundcast.models.mma.views import Components

CONSISTENCY_MIN_BOUTS = 4
RECENT_BOUT_WEIGHT = 0.5
DOMINANCE_SHRINK_BOUTS = 2
USUAL_FINISH_RATE, FINISH_SHRINK_WINS = 0.35, 3


def components_of(career: Career, parameters: MmaParameters) -> Components:
    tally = career.tally
    return {
        "peak": peak(tally),
        "resume": _diminishing(tally.win_points, parameters.resume_k),
        "championship": _diminishing(title_points(career.titles), parameters.championship_k),
        "dominance": dominance(tally),
        "longevity": longevity(tally, career.titles, parameters.longevity_weights),
        "consistency": consistency(tally),
        "finishing": finishing(tally),
        "fight_iq": career.fight_iq,
    }


def goat_score(components: Components, tally: Tally, parameters: MmaParameters) -> float | None:
    """Peak and Resume are required, and Resume is never missing."""
    if tally.bouts < parameters.min_bouts or components["peak"] is None:
        return None
    parts = [(getattr(parameters.weights, name), score) for name, score in scores(components)]
    if not any(weight for weight, score in parts if score is not None):
        return None
    return blend(*parts)


def scores(components: Components) -> Iterable[tuple[str, float | None]]:
    return cast("dict[str, float | None]", components).items()


def peak(tally: Tally) -> float | None:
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


def dominance(tally: Tally) -> float | None:
    bouts = tally.with_statistics
    if not bouts:
        return None
    return 50 + (tally.dominance_total / bouts - 50) * bouts / (bouts + DOMINANCE_SHRINK_BOUTS)


def longevity(tally: Tally, titles: TitleRecord, weights: LongevityWeights) -> float:
    return blend(
        (weights.fights, scale(tally.fights, 0, 25)),
        (weights.seasons, scale(tally.seasons, 0, 12)),
        (weights.strong_opponents, scale(tally.strong_opponents, 0, 12)),
        (weights.elite_opponents, scale(tally.elite_opponents, 0, 6)),
        (weights.title_years, scale(titles.years, 0, 5)),
        (weights.strong_entries, scale(tally.strong_entries, 0, 15)),
    )


def consistency(tally: Tally) -> float | None:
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


def finishing(tally: Tally) -> float:
    finishes = tally.finishes + FINISH_SHRINK_WINS * USUAL_FINISH_RATE
    return blend(
        (40, scale(finishes / (tally.wins + FINISH_SHRINK_WINS), 0.10, 0.80)),
        (30, scale(tally.finishes, 0, 12)),
        (30, scale(tally.strong_finishes, 0, 6)),
    )


def evidence_strength(career: Career) -> float:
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
