"""Wins above replacement: what a fighter's margins are worth beside a stand-in's."""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from roundcast.wp_tables.table import Table

REPLACEMENT_WIN_PROBABILITY = 0.294
"""How often a team of stand-ins wins."""


class WarScale(NamedTuple):
    replacement: float
    """A stand-in's net points a round."""
    wins_a_point: float

    def war(self, margin: int) -> float:
        return (margin - self.replacement) * self.wins_a_point


@lru_cache(maxsize=16)
def war_scale(table: Table) -> WarScale:
    def chance(lead: int) -> float:
        return table.win_probability(lead, table.rounds)

    below = next(lead for lead in count(-1, -1) if chance(lead) <= REPLACEMENT_WIN_PROBABILITY)
    part = (REPLACEMENT_WIN_PROBABILITY - chance(below)) / (chance(below + 1) - chance(below))
    return WarScale((below + part) / table.rounds, table.neutral(1))
