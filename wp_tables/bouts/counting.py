"""The constants that are counted from rounds. Each leans on its old value while rounds are few."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from roundcast.wp_tables.bouts.evidence import SCALES, Evidence
from roundcast.wp_tables.bouts.model import Array, as_shares, place_of
from roundcast.wp_tables.bouts.recipe import (
    LEAST_SHARE,
    MOST_KNOCKDOWNS,
    WIDEST_MARGIN,
    BoutRecipe,
    Figure,
)

# How many rounds an old value is worth.
OLD_ROUNDS = 200


def count_margins(start: BoutRecipe, rounds: Sequence[Evidence]) -> list[list[float]]:
    """Every official card, from the side with more knockdowns, or from both."""
    counts = OLD_ROUNDS * np.array(start.margins)
    # Rounds without figures tell the margins, but not the knockdowns behind them.
    unknown = as_shares(counts.T).T
    for one in rounds:
        cards = [margin for margin in one.official if margin is not None]
        for margin, side in ((margin, side) for margin in cards for side in (1, -1)):
            place, weight = place_of(side * margin, WIDEST_MARGIN), 0.5 / len(cards)
            if one.knockdowns is None:
                counts[:, place] += weight * unknown[:, place]
            elif side * one.knockdowns >= 0:
                counts[min(side * one.knockdowns, MOST_KNOCKDOWNS), place] += weight
    counts[0] = (counts[0] + counts[0, ::-1]) / 2
    shares = counts / (counts[0].sum() + 2 * counts[1:].sum())
    return [[_share(share) for share in row] for row in shares]


def count_scorer(start: BoutRecipe, rounds: Sequence[Evidence]) -> dict[str, float]:
    """How the unofficial scorer differs from the judges. Without one, how they do among them."""
    scored = [one for one in rounds if one.official]
    pairs: Counter[tuple[int, int]] = Counter(
        (one.unofficial, one.panel_margin) for one in scored if one.unofficial is not None
    ) or Counter(
        pair
        for one in scored
        for pair in permutations((margin for margin in one.official if margin is not None), 2)
    )
    other_winner = sum(count for (a, b), count in pairs.items() if a * b < 0)
    # Rounds with one winner, by whether each of the two gave more than a point.
    wide = np.zeros((2, 2))
    for (a, b), count in pairs.items():
        if a * b > 0:
            wide[int(abs(a) > 1), int(abs(b) > 1)] += count
    # The root of an odds ratio, which does not depend on how common wide rounds are.
    differ, agree = np.sqrt(wide[0, 1] * wide[1, 0]), np.sqrt(wide[0, 0] * wide[1, 1])
    return {
        "scorer_other_winner": _blend(start.scorer_other_winner, other_winner, wide.sum()),
        "scorer_other_margin": _blend(start.scorer_other_margin, differ, agree),
    }


def count_figures(recipe: BoutRecipe, rounds: Sequence[Evidence]) -> dict[str, Figure]:
    """Each figure's share is its covariance with the dominance, in rounds that have them all."""
    figures = [recipe.figures[name] for name in SCALES]
    whole = np.array([one.figures for one in rounds if None not in one.figures], dtype=np.float64)
    if len(whole) < OLD_ROUNDS:
        return recipe.figures
    parts: Array = whole * [figure.weight for figure in figures]
    shares = as_shares(np.maximum(parts.T @ parts.sum(axis=1), LEAST_SHARE))
    return {
        name: Figure(weight=figure.weight, share=round(share, 4))
        for name, figure, share in zip(SCALES, figures, shares.tolist(), strict=True)
    }


def _blend(old_odds: float, against: float, agreeing: float) -> float:
    return _share((against + OLD_ROUNDS * old_odds) / (agreeing + OLD_ROUNDS))


def _share(value: float) -> float:
    return max(LEAST_SHARE, min(float(f"{value:.4g}"), 1.0))
