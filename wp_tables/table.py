"""A win probability table. Scoring only ever looks values up in it."""

import hashlib
import json
from functools import cached_property
from typing import NamedTuple

from roundcast.errors import BadInput, Problem
from roundcast.wp_tables.recipe import MAX_ROUNDS, Recipe


class Grids(NamedTuple):
    """Indexed by rounds left, then by deficit. A deficit past the end of its row is hopeless."""

    win_probability: list[list[float]]
    leverage: list[list[float]]


def build_grids(recipe: Recipe, rounds: int) -> Grids:
    # Looking values up must not pay for loading numpy.
    from roundcast.wp_tables.grids import expected_swings, random_walk, sharpen

    win = sharpen(random_walk(recipe.margin_counts, rounds), recipe.gamma)
    swings = expected_swings(recipe.margin_counts, win)
    return Grids(
        win_probability=[row.tolist() for row in win],
        leverage=[(row / recipe.mean_swing).tolist() for row in swings],
    )


class Table:
    """Win probability and leverage, for any lead and up to 99 rounds left."""

    def __init__(self, recipe: Recipe, grids: Grids) -> None:
        self.recipe = recipe
        self.grids = grids
        self.name = recipe.name
        self.rounds = recipe.rounds
        """The usual length of a match."""
        total = sum(recipe.margin_counts.values())
        self.margins = {m: count / total for m, count in sorted(recipe.margin_counts.items())}
        """The chance of each margin that the table has seen."""
        self._win, self._leverage = grids
        self._neutral = {margin: self._neutral_value(margin) for margin in self.margins}

    def __repr__(self) -> str:
        return f"<Table {self.name}>"

    def win_probability(self, lead: int, rounds_left: int) -> float:
        """The chance to win of a side that leads by `lead` points. A draw counts as half."""
        if not 0 <= rounds_left < len(self._win):
            self._extend(rounds_left)
        row, deficit = self._win[rounds_left], abs(lead)
        trailing = row[deficit] if deficit < len(row) else 0.0
        return 1 - trailing if lead > 0 else trailing

    def leverage(self, lead: int, rounds_left: int) -> float:
        """How much the next round matters, where 1 is average. `rounds_left` counts that round."""
        if not 0 <= rounds_left < len(self._leverage):
            self._extend(rounds_left)
        row, deficit = self._leverage[rounds_left], abs(lead)
        return row[deficit] if deficit < len(row) else 0.0

    def neutral(self, margin: int) -> float:
        """What winning a round by `margin` is worth at average leverage."""
        value = self._neutral.get(margin)
        return self._neutral_value(margin) if value is None else value

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of the inputs and the stored grids."""
        content = json.dumps([self.recipe.model_dump(), self.grids], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()

    def _neutral_value(self, margin: int) -> float:
        widest = max(self.margins)
        clamped = max(-widest, min(margin, widest))
        opening_swing = self.win_probability(clamped, self.rounds - 1) - 0.5
        return opening_swing / self.leverage(0, self.rounds)

    def _extend(self, rounds_left: int) -> None:
        if not 0 <= rounds_left <= MAX_ROUNDS:
            cause = f"must be from 0 to {MAX_ROUNDS}, not {rounds_left}"
            raise BadInput([Problem(None, "rounds_left", cause)])
        # Building ahead keeps a run of ever longer matches from building once each.
        longer = build_grids(self.recipe, min(2 * rounds_left, MAX_ROUNDS))
        stored = len(self.grids.win_probability)
        self._win = self.grids.win_probability + longer.win_probability[stored:]
        self._leverage = self.grids.leverage + longer.leverage[stored:]


def build_table(recipe: Recipe, longest: int = 0) -> Table:
    """A table whose stored grids cover its usual length, or `longest` rounds if that is more."""
    return Table(recipe, build_grids(recipe, max(recipe.rounds, longest)))
