"""A new table, from finished matches."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from roundcast.errors import BadInput, Problem
from roundcast.wp_tables.grids import Grid, Row, expected_swings, random_walk, sharpen
from roundcast.wp_tables.recipe import Recipe, check_name
from roundcast.wp_tables.sample import Played, States, margin_counts_of, states_of
from roundcast.wp_tables.table import Table, build_table

# If every leader in a sample holds on, the best γ is infinite, and would put certainty on air.
LOWEST_GAMMA, HIGHEST_GAMMA = 0.2, 5.0
FEW_MATCHES = 30
Z_95 = 1.959964
# Past these decimals, fits of the same matches on two machines may differ.
DECIMALS = 10


class Gamma(NamedTuple):
    value: float
    standard_error: float | None
    """None when the sample cannot tell."""

    @property
    def interval(self) -> tuple[float, float] | None:
        """95% confidence, taken on the log scale because γ is positive."""
        if self.standard_error is None:
            return None
        factor = math.exp(Z_95 * self.standard_error / self.value)
        return self.value / factor, self.value * factor


@dataclass(frozen=True)
class Fit:
    table: Table
    gamma: Gamma
    matches: int
    rounds: int
    warnings: list[str]


def fit_table(name: str, matches: Sequence[Played]) -> Fit:
    check_name(name)
    matches = sorted(matches)
    counts = margin_counts_of(matches)
    if not any(counts):
        cause = "every round is level" if counts else "there is no fully fought match"
        raise BadInput([Problem(None, None, f"nothing to fit: {cause}")])
    lengths = Counter(match.rounds for match in matches)
    states = states_of(matches)
    walk = random_walk(counts, max(lengths))
    gamma = fit_gamma(states, walk)
    swings = states.look_up(expected_swings(counts, sharpen(walk, gamma.value)))
    recipe = Recipe(
        name=name,
        source=f"Fitted on {len(swings):,} rounds of {len(matches):,} matches",
        rounds=max(lengths, key=lambda length: (lengths[length], length)),
        margin_counts=counts,
        gamma=gamma.value,
        mean_swing=round(math.fsum(swings) / len(swings), DECIMALS),
    )
    table = build_table(recipe, longest=max(lengths))
    return Fit(table, gamma, len(matches), len(swings), _warnings(gamma, len(matches)))


def fit_gamma(states: States, walk: Grid) -> Gamma:
    """The γ of least log loss. As logit WP = γ · logit w, this is a logistic regression."""
    chance = states.look_up(walk)
    # A level or a hopeless state reads the same under every γ.
    telling = (chance > 0) & (chance < 0.5)
    if not telling.any():
        return Gamma(1.0, None)
    logit = np.log(chance[telling] / (1 - chance[telling]))
    outcome = states.outcome[telling]

    def forecast(gamma: float) -> Row:
        odds: Row = np.exp(gamma * logit)
        return odds / (1 + odds)

    # The loss is convex in γ, so its slope crosses zero once.
    low, high = LOWEST_GAMMA, HIGHEST_GAMMA
    while high - low > 10 ** -(DECIMALS + 2):
        middle = (low + high) / 2
        slope = np.sum((forecast(middle) - outcome) * logit)
        low, high = (low, middle) if slope > 0 else (middle, high)
    gamma = round(low, DECIMALS)
    if gamma in (LOWEST_GAMMA, HIGHEST_GAMMA):
        return Gamma(gamma, None)

    # The sandwich estimate, by match: a match's states share one outcome, and are one observation.
    fitted = forecast(gamma)
    slopes = np.bincount(states.match[telling], weights=(fitted - outcome) * logit)
    observed = len(np.unique(states.match[telling]))
    if observed < 2:
        return Gamma(gamma, None)
    curvature = np.sum(fitted * (1 - fitted) * logit**2)
    error = float(np.sqrt(np.sum(slopes**2) * observed / (observed - 1)) / curvature)
    return Gamma(gamma, error if error < HIGHEST_GAMMA else None)


def _warnings(gamma: Gamma, matches: int) -> list[str]:
    warnings = []
    if matches < FEW_MATCHES:
        warnings.append(f"a table fitted on fewer than {FEW_MATCHES} matches is mostly noise")
    if gamma.value == HIGHEST_GAMMA:
        warnings.append(f"leaders almost always win here, so gamma stops at {HIGHEST_GAMMA:g}")
    elif gamma.value == LOWEST_GAMMA:
        warnings.append(f"leaders are no likelier to win here, so gamma stops at {LOWEST_GAMMA:g}")
    elif gamma.standard_error is None:
        warnings.append("too few rounds began with a lead that could be lost to measure gamma")
    return warnings
