"""The model's arithmetic.

A grid has a row for each number of rounds left, and in it a cell for each deficit that can still
be made up: 0, 1, 2... It takes the trailing side's view, whose small chances keep their precision.

Only operations that IEEE 754 rounds exactly are used, in a fixed order, so a grid has the same
digits on every machine. That rules out `np.convolve` and `**`.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Row = NDArray[np.float64]
Grid = list[Row]


def random_walk(margin_counts: Mapping[int, int], rounds: int) -> Grid:
    """The chance to win between equal teams: P(final lead > 0) + ½ P(final lead = 0)."""
    one_round = _chances(margin_counts)
    gain = np.ones(1)
    grid = [np.array([0.5])]
    for _ in range(rounds):
        gain = _convolve(gain, one_round)
        exactly = gain[len(gain) // 2 :]
        at_least = np.cumsum(exactly[::-1])[::-1]
        row = at_least - exactly / 2
        row[0] = 0.5
        grid.append(row)
    return grid


def sharpen(walk: Grid, gamma: float) -> Grid:
    """WP = w^γ / (w^γ + l^γ), with l = 1 − w."""
    odds = [_power(row / (1 - row), gamma) for row in walk]
    return [row / (1 + row) for row in odds]


def expected_swings(margin_counts: Mapping[int, int], win: Grid) -> Grid:
    """Σ P(m) · |WP(d + m, r − 1) − WP(d, r)|: how far the next round should move the odds."""
    one_round = _chances(margin_counts)
    widest = len(one_round) // 2
    grid = [np.zeros(1)]
    for rounds_left in range(1, len(win)):
        now = win[rounds_left]
        behind = np.pad(win[rounds_left - 1], (0, 2 * widest))
        # From a lead of `widest` down to the deepest deficit that the round can leave.
        after = np.concatenate([1 - behind[widest:0:-1], behind])
        swing = np.zeros(len(now))
        for shift in np.flatnonzero(one_round):
            swing += one_round[shift] * np.abs(after[shift : shift + len(now)] - now)
        grid.append(swing)
    return grid


def _chances(margin_counts: Mapping[int, int]) -> Row:
    """P(m) for each margin, from the widest loss to the widest win."""
    widest = max(margin_counts)
    total = sum(margin_counts.values())
    return np.array([margin_counts.get(m, 0) / total for m in range(-widest, widest + 1)])


def _convolve(gain: Row, one_round: Row) -> Row:
    result = np.zeros(len(gain) + len(one_round) - 1)
    for shift in np.flatnonzero(one_round):
        result[shift : shift + len(gain)] += one_round[shift] * gain
    return result


def _power(base: Row, exponent: float) -> Row:
    """`base ** exponent`, as a product of the square roots named by the exponent's bits."""
    whole, fraction = divmod(exponent, 1)
    result = np.ones(len(base))
    for _ in range(int(whole)):
        result *= base
    while fraction:
        base = np.sqrt(base)
        bit, fraction = divmod(2 * fraction, 1)
        if bit:
            result *= base
    return result
