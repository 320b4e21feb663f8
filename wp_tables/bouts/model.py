"""One round, for each edge in skill that red may have. Arrays run by edge, then by margin."""

import math

import numpy as np
from numpy.typing import NDArray

from roundcast.wp_tables.bouts.evidence import SCALES, Evidence
from roundcast.wp_tables.bouts.recipe import (
    EDGE_COUNT,
    EDGE_STEP,
    MOST_KNOCKDOWNS,
    WIDEST_MARGIN,
    BoutRecipe,
)

Array = NDArray[np.float64]

# Reversing an array along either gives blue's view of it.
EDGES = (np.arange(EDGE_COUNT) - EDGE_COUNT // 2) * EDGE_STEP
MARGINS = np.arange(-WIDEST_MARGIN, WIDEST_MARGIN + 1)
RED_SHARE = (np.sign(MARGINS) + 1) / 2
# In standard deviations. A mistyped figure must not rule out every edge but the widest.
MOST_DOMINANCE = 6.0


class RoundModel:
    def __init__(self, recipe: BoutRecipe) -> None:
        self.recipe = recipe
        ahead = np.array(recipe.margins)
        by_knockdowns = np.concatenate([ahead[:0:-1, ::-1], ahead])
        shares = by_knockdowns.sum(axis=0) / by_knockdowns.sum()
        red_wins = 1 / (1 + np.exp(-recipe.round_edge * EDGES))
        self.margins: Array = (
            2 * shares * (np.outer(red_wins, RED_SHARE) + np.outer(1 - red_wins, 1 - RED_SHARE))
        )
        """The chance of each margin in a round that is completed."""
        self.knockdowns: Array = by_knockdowns / by_knockdowns.sum(axis=0)
        """The chance of each lead in knockdowns, for each margin."""
        self.scorer = _scorer(recipe, shares)
        """The chance of each unofficial margin, for each official one."""
        self.dominance: Array = np.add.outer(
            recipe.dominance_edge * EDGES, recipe.dominance_margin * MARGINS
        )
        """The mean dominance."""
        self._figures = [recipe.figures[name] for name in SCALES]

    def stoppages(self, number: int, rounds: int) -> Array:
        """The chance that red stops blue in that round of a bout of `rounds`, once it is begun."""
        recipe = self.recipe
        level = recipe.stoppage_base + recipe.stoppage_trend * math.log(number)
        if number == rounds:
            level += recipe.stoppage_last
        odds: Array = np.exp(level + recipe.stoppage_edge * EDGES)
        return odds / (1 + odds + odds[::-1])

    def likelihood(self, evidence: Evidence) -> Array:
        """In proportion to the chance of each margin, together with unofficial evidence."""
        chances = self.margins
        if evidence.unofficial is not None:
            chances = chances * self.scorer[place_of(evidence.unofficial, WIDEST_MARGIN)]
        if evidence.knockdowns is not None:
            chances = chances * self.knockdowns[place_of(evidence.knockdowns, MOST_KNOCKDOWNS)]
        seen, share = self.dominance_of(evidence)
        # A share of the figures is normal around that share of the mean, with that variance.
        return chances * np.exp(self.dominance * (seen - share / 2 * self.dominance))

    def dominance_of(self, evidence: Evidence) -> tuple[float, float]:
        """What the known figures add up to, and their share of all."""
        seen = share = 0.0
        for figure, lead in zip(self._figures, evidence.figures, strict=True):
            if lead is not None:
                seen += figure.weight * lead
                share += figure.share
        return max(-MOST_DOMINANCE, min(seen, MOST_DOMINANCE)), share


def place_of(lead: int, widest: int) -> int:
    """Its index among the leads from `-widest` to `widest`. A wider one counts as the widest."""
    return max(-widest, min(lead, widest)) + widest


def going_on(red_stops: Array) -> Array:
    """The chance that neither corner stops the other."""
    return np.maximum(1 - red_stops - red_stops[..., ::-1], 1e-12)


def add_round(leads: Array, margins: Array) -> Array:
    """The chances of each lead, a round later. The last axis grows at both ends."""
    width = leads.shape[-1]
    later = np.zeros((*leads.shape[:-1], width + 2 * WIDEST_MARGIN))
    for place in range(len(MARGINS)):
        later[..., place : place + width] += leads * margins[..., place, None]
    return later


def _scorer(recipe: BoutRecipe, shares: Array) -> Array:
    """Margins lie along a line, and the scorer is less likely to be further from the judges."""
    to_winner = -math.log(recipe.scorer_other_winner) / 2
    to_wider = -math.log(recipe.scorer_other_margin)
    along = np.sign(MARGINS) * (to_winner + to_wider * (np.abs(MARGINS) - 1))
    chances: Array = shares[:, None] * np.exp(-np.abs(np.subtract.outer(along, along)))
    return chances / chances.sum(axis=0, keepdims=True)
