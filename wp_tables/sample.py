"""Finished matches, as fitting and calibration take them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roundcast.wp_tables.grids import Grid, Row


class Played(NamedTuple):
    """One match, from the home side."""

    key: str
    """Tells it from every other match."""
    rounds: int
    """Scheduled rounds."""
    margins: tuple[int, ...]
    outcome: float
    """1 for a win, ½ for a draw, 0 for a loss."""


class States(NamedTuple):
    """The position before each round, from the side that is not ahead. One array a column."""

    match: NDArray[np.int64]
    deficit: NDArray[np.int64]
    rounds_left: NDArray[np.int64]
    outcome: Row

    def look_up(self, grid: Grid) -> Row:
        """Each state's cell. A hopeless deficit has none, and gives 0."""
        values = np.zeros(len(self.deficit))
        for rounds_left, row in enumerate(grid):
            here = (self.rounds_left == rounds_left) & (self.deficit < len(row))
            values[here] = row[self.deficit[here]]
        return values


def states_of(matches: Sequence[Played]) -> States:
    columns = np.fromiter(_states(matches), dtype=(np.float64, 4)).T
    match, deficit, rounds_left = columns[:3].astype(np.int64)
    return States(match, deficit, rounds_left, outcome=columns[3])


def _states(matches: Sequence[Played]) -> Iterator[tuple[int, int, int, float]]:
    for index, match in enumerate(matches):
        lead = 0
        for fought, margin in enumerate(match.margins):
            outcome = 1 - match.outcome if lead > 0 else match.outcome
            yield index, abs(lead), match.rounds - fought, outcome
            lead += margin


def margin_counts_of(matches: Sequence[Played]) -> dict[int, int]:
    """Every round counted from both sides, so that neither has an edge."""
    home = Counter(margin for match in matches for margin in match.margins)
    margins = {*home, *(-margin for margin in home)}
    return {margin: home[margin] + home[-margin] for margin in sorted(margins)}
