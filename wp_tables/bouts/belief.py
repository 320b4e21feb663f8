"""What is believed of a bout's edge and unseen cards, and the table's average over that."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from roundcast.wp_tables.bouts.evidence import Evidence
from roundcast.wp_tables.bouts.model import (
    EDGES,
    Array,
    RoundModel,
    Seen,
    add_round,
    around,
    as_shares,
    place_of,
    within,
)
from roundcast.wp_tables.bouts.recipe import WIDEST_MARGIN, BoutRecipe

# They reach far enough past the widest edge to put nearly all belief on it.
CENTRE_STEP = 0.25
CENTRES: Array = np.arange(-64, 65, dtype=np.float64) * CENTRE_STEP
# One of a long bout holds about 40 kB.
REMEMBERED_STATES = 256

_HALF_SQUARES = EDGES**2 / 2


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
        self._openings = cache(lambda rounds: Opening(self._model, self._pages[:rounds]))
        self._next_round = lru_cache(REMEMBERED_STATES)(self._lay_out)

    def opening(self, rounds: int, red_wp: float) -> Belief:
        """The belief that gives red that chance."""
        return Belief(rounds, 0, self._openings(rounds).edges(red_wp)[:, None])

    def after(self, belief: Belief, evidence: Evidence) -> tuple[Belief, float]:
        """The belief once a round is completed, and the chance that a judge gave it to red."""
        rounds, over, chances = belief
        _, completed = self._model.stoppages(over == 0, over + 1 == rounds)
        chances = chances * completed[:, None]
        if evidence.official:
            chances *= self._model.margins[:, place_of(evidence.panel_margin, WIDEST_MARGIN), None]
            votes = [(m > 0) - (m < 0) for m in evidence.official if m is not None]
            winner, total = sum(votes) / len(votes), float(chances.sum())
        else:
            likelihood = self._model.likelihood(Seen.of(evidence))
            margins = chances.sum(axis=1).dot(likelihood).tolist()
            total = sum(margins)
            winner = (sum(margins[WIDEST_MARGIN + 1 :]) - sum(margins[:WIDEST_MARGIN])) / total
            chances = add_round(chances, likelihood)
        return Belief(rounds, over + 1, self._model.drift.T.dot(chances / total)), (1 + winner) / 2

    def outlook(self, belief: Belief, lead: int) -> tuple[float, float, float]:
        """Red's chance, and the next round's expected swing and chance of a stoppage.

        `lead` is the part of red's lead that is known.
        """
        rounds, over, chances = belief
        width = chances.shape[1]
        if over == rounds:
            return float(np.vdot(chances, around(self._pages[0], lead, width // 2))), 0.0, 0.0

        # The next round ends in a stoppage by either corner, or on one of the margins.
        endings, later = self._next_round(rounds - over, over == 0, lead, width)
        by_red, by_blue, *margins = chances.sum(axis=1).dot(endings).tolist()
        wins = np.einsum("em,em->m", endings[:, 2:], (later @ chances[..., None])[..., 0]).tolist()
        red_wp = by_red + sum(wins)
        moves = [abs(win - red_wp * margin) for win, margin in zip(wins, margins, strict=True)]
        return red_wp, by_red * (1 - red_wp) + by_blue * red_wp + sum(moves), by_red + by_blue

    def _lay_out(self, left: int, is_first: bool, lead: int, width: int) -> tuple[Array, Array]:
        """By edge, the chance of each ending of a round, and red's after each margin and lead."""
        red_stops, completed = self._model.stoppages(is_first, left == 1)
        margins = completed[:, None] * self._model.margins
        later = around(self._before_drift[left - 1], lead, width // 2 + WIDEST_MARGIN)
        endings = np.column_stack([red_stops, red_stops[::-1], margins])
        return endings, sliding_window_view(later, width, axis=1)


class Opening:
    """The beliefs that a bout may begin with. There is a page for each of its rounds."""

    def __init__(self, model: RoundModel, pages: Sequence[Array]) -> None:
        before = model.before(pages[-1], is_first=True, is_last=len(pages) == 1)
        wins = around(before, 0, 0)[:, 0]
        self._terms = np.column_stack([np.ones_like(wins), wins, EDGES, EDGES * wins])
        self._red_wps = as_shares(_normal(CENTRES)).dot(wins)

    def edges(self, red_wps: Array | float) -> Array:
        """For each opening probability, the normal belief in the edge that averages to it."""
        centres = np.interp(red_wps, self._red_wps, CENTRES)
        # Newton's method, from a guess that is already close.
        for _ in range(3):
            total, wins, edges, products = _normal(centres).dot(self._terms).T
            means = wins / total
            steps = (red_wps - means) / np.maximum((products - means * edges) / total, 1e-12)
            centres += within(steps, CENTRE_STEP)
        return as_shares(_normal(centres))


def _normal(centres: Array | float) -> Array:
    """In proportion to the normal density around each centre."""
    density: Array = np.exp(np.multiply.outer(centres, EDGES) - _HALF_SQUARES)
    return density
