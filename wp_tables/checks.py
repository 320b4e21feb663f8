"""The shipped table's published inputs, and what any table must pass before it is trusted."""

from itertools import chain, pairwise

from roundcast.wp_tables.recipe import Recipe
from roundcast.wp_tables.table import Table, build_grids

# The league prints shares to six decimals, which miss its own checksums. These are the counts
# behind them: 1,314 rounds, each seen from both sides.
PUBLISHED_RECIPE = Recipe(
    name="tbl-2026.1",
    source="The Team Boxing League's published model 2026.1: 55 matches, 1,314 rounds",
    rounds=24,
    margin_counts={-4: 68, -3: 8, -2: 101, -1: 1134, 0: 6, 1: 1134, 2: 101, 3: 8, 4: 68},
    gamma=1.4164008922,
    mean_swing=0.0753028919,
)
# By (lead, rounds left), to six decimals.
PUBLISHED_CHECKSUMS = {(1, 1): 0.788514, (7, 2): 0.999963}
TOLERANCE = 1e-12


def faults_of(table: Table) -> list[str]:
    """Everything that is wrong with a table's numbers. A sound table has none."""
    faults = []
    rows = table.grids.win_probability
    rebuilt = build_grids(table.recipe, len(rows) - 1)
    for name, stored, fresh in zip(rebuilt._fields, table.grids, rebuilt, strict=True):
        gap = max(abs(a - b) for a, b in zip(chain(*stored), chain(*fresh), strict=True))
        if gap > TOLERANCE:
            faults.append(f"the {name} grid is up to {gap:.3g} from what its inputs give")
    if any(row[0] != 0.5 for row in rows):
        faults.append("a tied match is not even")
    if any(deeper > chance + TOLERANCE for row in rows for chance, deeper in pairwise(row)):
        faults.append("a larger lead has a smaller chance")
    if table.name == PUBLISHED_RECIPE.name:
        faults += _departures_from_published(table)
    return faults


def _departures_from_published(table: Table) -> list[str]:
    faults = [] if table.recipe == PUBLISHED_RECIPE else ["its inputs are not the published ones"]
    for (lead, rounds_left), published in PUBLISHED_CHECKSUMS.items():
        ours = round(table.win_probability(lead, rounds_left), 6)
        if ours != published:
            faults.append(f"WP({lead:+}, {rounds_left}) is {ours}, and {published} is published")
    return faults
