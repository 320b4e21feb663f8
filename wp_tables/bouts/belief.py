"""What is believed of a bout's edge and unseen cards, and the table's average over that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roundcast.wp_tables.bouts.evidence import Evidence
from roundcast.wp_tables.bouts.grids import by_lead
from roundcast.wp_tables.bouts.model import (
    EDGES,
    MARGINS,
    RED_SHARE,
    Array,
    RoundModel,
    add_round,
    going_on,
    place_of,
)
from roundcast.wp_tables.bouts.recipe import WIDEST_MARGIN, BoutRecipe

# Far enough past the widest edge to put nearly all belief on it.
FURTHEST_CENTRE = 16.0


class Belief(NamedTuple):
    rounds: int
    over: int
    chances: Array
    """By edge, then by red's lead in the rounds without official cards, with 0 in the middle."""


class Lookup:
    """A table's grids as arrays."""

    def __init__(
        self, recipe: BoutRecipe, decision: Sequence[Array], stoppage: Sequence[Array]
    ) -> None:
        self.model = RoundModel(recipe)
        self._decision = [by_lead(page, recipe.surprise) for page in decision]
        self._stoppage = stoppage

    def opening(self, rounds: int, red_wp: float) -> Belief:
        """The belief that gives red that chance."""
        by_edge = self.win_by_edge(rounds)
        return Belief(rounds, 0, opening_edges(by_edge, np.array([red_wp])).T)

    def win_by_edge(self, rounds: int) -> Array:
        """Red's chance before the bell."""
        red_stops: Array = self._stoppage[rounds - 1][0]
        on_the_cards: Array = self._on_the_cards(rounds, 0, 0)[:, 0]
        return red_stops + going_on(red_stops) * on_the_cards

    def after(self, belief: Belief, evidence: Evidence) -> tuple[Belief, float]:
        """The belief once a round is completed, and the chance that a judge gave it to red."""
        rounds, over, chances = belief
        chances = chances * going_on(self.model.stoppages(over + 1, rounds))[:, None]
        if evidence.official:
            chances *= self.model.margins[:, place_of(evidence.panel_margin, WIDEST_MARGIN), None]
            votes = [(m > 0) + (m >= 0) for m in evidence.official if m is not None]
            red_won = sum(votes) / (2 * len(votes))
        else:
            likelihood = self.model.likelihood(evidence)
            margins = (chances.sum(axis=1, keepdims=True) * likelihood).sum(axis=0)
            red_won = float((margins * RED_SHARE).sum() / margins.sum())
            chances = add_round(chances, likelihood)
        return Belief(rounds, over + 1, chances / chances.sum()), red_won

    def outlook(self, belief: Belief, lead: int) -> tuple[float, float, float]:
        """Red's chance, and the next round's expected swing and chance of a stoppage.

        `lead` is the part of red's lead that is known.
        """
        rounds, over, chances = belief
        width, edges = chances.shape[1], chances.sum(axis=1)
        red_stops = self._stoppage[rounds - 1][over]
        on_the_cards = (chances * self._on_the_cards(rounds - over, lead, width // 2)).sum(axis=1)
        red_wp = float((edges * red_stops + going_on(red_stops) * on_the_cards).sum())
        if over == rounds:
            return red_wp, 0.0, 0.0

        # The next round ends in a stoppage by either corner, or on one of the margins.
        stops_now, stops_later = (
            self.model.stoppages(over + 1, rounds),
            self._stoppage[rounds - 1][over + 1],
        )
        by_red, by_blue = float((edges * stops_now).sum()), float((edges * stops_now[::-1]).sum())
        later = self._on_the_cards(rounds - over - 1, lead, width // 2 + WIDEST_MARGIN)
        on_the_cards = np.array(
            [np.einsum("el,el->e", chances, later[:, m : m + width]) for m in range(len(MARGINS))]
        )
        gains = edges * (stops_later - red_wp) + going_on(stops_later) * on_the_cards
        by_margin = (gains * going_on(stops_now) * self.model.margins.T).sum(axis=1)
        swing = by_red * (1 - red_wp) + by_blue * red_wp + float(np.abs(by_margin).sum())
        return red_wp, swing, by_red + by_blue

    def _on_the_cards(self, rounds_left: int, lead: int, reach: int) -> Array:
        """Red's chance of the decision, at each lead within `reach` of this one."""
        page = self._decision[rounds_left]
        middle = page.shape[1] // 2 + lead
        return page.take(np.arange(middle - reach, middle + reach + 1), axis=1, mode="clip")


def opening_edges(win_by_edge: Array, red_wps: Array) -> Array:
    """For each opening probability, the normal belief in the edge that averages to it."""
    centres, step = np.zeros((len(red_wps), 1)), FURTHEST_CENTRE / 2
    while step > 1e-11:
        weights = np.exp(-((EDGES - centres) ** 2) / 2)
        excess = (weights * (win_by_edge - red_wps[:, None])).sum(axis=1, keepdims=True)
        centres -= np.sign(excess) * step
        step /= 2
    edges: Array = weights / weights.sum(axis=1, keepdims=True)
    return edges
