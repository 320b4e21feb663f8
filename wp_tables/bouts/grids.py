"""Building a bout table's two grids. For a given edge, stoppages and cards are independent."""

import numpy as np

from roundcast.wp_tables.bouts.model import EDGES, Array, RoundModel, add_round, going_on
from roundcast.wp_tables.bouts.recipe import MAX_ROUNDS, WIDEST_MARGIN


def decision_grid(model: RoundModel, longest: int = MAX_ROUNDS) -> list[Array]:
    """By rounds left, edge and deficit: red's chance on the cards. A draw counts as half."""
    gains = np.ones((len(EDGES), 1))
    grid = []
    for rounds_left in range(longest + 1):
        exactly = gains[:, WIDEST_MARGIN * rounds_left :]
        grid.append(np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1] - exactly / 2)
        gains = add_round(gains, model.margins)
    return grid


def stoppage_grid(model: RoundModel, rounds: int) -> Array:
    """By rounds over, then by edge: the chance that red goes on to win by a stoppage."""
    grid = np.zeros((rounds + 1, len(EDGES)))
    for over in reversed(range(rounds)):
        red_stops = model.stoppages(over + 1, rounds)
        grid[over] = red_stops + going_on(red_stops) * grid[over + 1]
    return grid


def by_lead(by_deficit: Array, surprise: float) -> Array:
    """One page of the decision grid, from a hopeless deficit to a safe lead."""
    behind = np.pad(by_deficit, ((0, 0), (0, 1)))
    on_the_cards = np.concatenate([behind[:, ::-1], 1 - behind[::-1, 1:]], axis=1)
    return surprise / 2 + (1 - surprise) * on_the_cards
