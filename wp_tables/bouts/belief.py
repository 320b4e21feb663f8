"""What is believed of a bout's edge and unseen cards, and the table's average over that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roundcast.wp_tables.bouts.evidence import Evidence
from roundcast.wp_tables.bouts.model import (
    EDGES,
    MARGINS,
    WINNERS,
    Array,
    RoundModel,
    Seen,
    add_round,
    around,
    as_shares,
    place_of,
)
from roundcast.wp_tables.bouts.recipe import WIDEST_MARGIN, BoutRecipe

# They reach far enough past the widest edge to put nearly all belief on it.
CENTRE_STEP = 0.25
CENTRES: Array = np.arange(-64, 65, dtype=np.float64) * CENTRE_STEP


class Belief(NamedTuple):
    rounds: int
    over: int
    chances: Array
    """By edge, then by red's lead in the rounds without official cards, with 0 in the middle."""

    def given(self, lead: int) -> "Belief | None":
        """Once those rounds are known to add up to that lead."""
        reach = self.chances.shape[1] // 2
        if abs(lead) > reach:
            return None
        return self._replace(chances=as_shares(self.chances[:, reach + lead])[:, None])


class Lookup:
    """A table's grid as arrays, a page for each number of rounds left."""

    def __init__(self, recipe: BoutRecipe, grid: Sequence[Sequence[Sequence[float]]]) -> None:
        self._model = RoundModel(recipe)
        # Red's chance with a lead is what blue's would be with that deficit, taken from 1.
        self._pages = [
            np.hstack([behind[:, ::-1], 1 - behind[::-1, 1:]]) for behind in map(np.array, grid)
        ]
        self._before_drift = [self._model.drift @ page for page in self._pages]

    def opening(self, rounds: int, red_wp: float) -> Belief:
        """The belief that gives red that chance."""
        edges = opening_edges(self._model, self._pages[:rounds], np.array([red_wp]))
        return Belief(rounds, 0, edges.T)

    def after(self, belief: Belief, evidence: Evidence) -> tuple[Belief, float]:
        """The belief once a round is completed, and the chance that a judge gave it to red."""
        rounds, over, chances = belief
        _, completed = self._model.stoppages(over == 0, over + 1 == rounds)
        chances = chances * completed[:, None]
        if evidence.official:
            chances *= self._model.margins[:, place_of(evidence.panel_margin, WIDEST_MARGIN), None]
            votes = [(m > 0) - (m < 0) for m in evidence.official if m is not None]
            winner = sum(votes) / len(votes)
        else:
            likelihood = self._model.likelihood(Seen.of(evidence))
            margins = (chances.sum(axis=1, keepdims=True) * likelihood).sum(axis=0)
            winner = float((margins * WINNERS).sum() / margins.sum())
            chances = add_round(chances, likelihood)
        chances = self._model.drift.T @ (chances / chances.sum())
        return Belief(rounds, over + 1, chances), (1 + winner) / 2

    def outlook(self, belief: Belief, lead: int) -> tuple[float, float, float]:
        """Red's chance, and the next round's expected swing and chance of a stoppage.

        `lead` is the part of red's lead that is known.
        """
        rounds, over, chances = belief
        width, edges = chances.shape[1], chances.sum(axis=1)
        if over == rounds:
            return float((chances * around(self._pages[0], lead, width // 2)).sum()), 0.0, 0.0

        # The next round ends in a stoppage by either corner, or on one of the margins.
        red_stops, completed = self._model.stoppages(over == 0, over + 1 == rounds)
        by_red, by_blue = float((edges * red_stops).sum()), float((edges * red_stops[::-1]).sum())
        margins = completed * self._model.margins.T
        later = around(self._before_drift[rounds - over - 1], lead, width // 2 + WIDEST_MARGIN)
        wins = margins * [
            np.einsum("el,el->e", chances, later[:, place : place + width])
            for place in range(len(MARGINS))
        ]
        red_wp = by_red + float(wins.sum())
        moves = (wins - red_wp * margins * edges).sum(axis=1)
        swing = by_red * (1 - red_wp) + by_blue * red_wp + float(np.abs(moves).sum())
        return red_wp, swing, by_red + by_blue


def opening_edges(model: RoundModel, pages: Sequence[Array], red_wps: Array) -> Array:
    """For each opening probability, the normal belief in the edge that averages to it.

    There is a page for each round of the bout.
    """
    first_bell = around(model.before(pages[-1], is_first=True, is_last=len(pages) == 1), 0, 0).T
    centres = np.interp(red_wps, (_normal(CENTRES) * first_bell).sum(axis=1), CENTRES)
    # Newton's method, from a guess that is already close.
    for _ in range(3):
        edges = _normal(centres)
        means = (edges * first_bell).sum(axis=1)
        slopes = (edges * EDGES * (first_bell - means[:, None])).sum(axis=1)
        centres += ((red_wps - means) / np.maximum(slopes, 1e-12)).clip(-CENTRE_STEP, CENTRE_STEP)
    return _normal(centres)


def _normal(centres: Array) -> Array:
    return as_shares(np.exp(-((EDGES - centres[:, None]) ** 2) / 2))
