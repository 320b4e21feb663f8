"""What a bout table must pass before it is trusted."""

import numpy as np

from roundcast.wp_tables.bouts.table import GRID_DECIMALS, BoutTable, build_bout_table

# Another machine may round a cell's last digit the other way.
TOLERANCE = 1.5 * 10**-GRID_DECIMALS


def bout_faults_of(table: BoutTable) -> list[str]:
    """Everything that is wrong with a table's numbers. A sound table has none."""
    faults = []
    pages = [np.array(page) for page in table.grids.win_probability]
    rebuilt = build_bout_table(table.recipe).grids.win_probability
    gap = max(np.abs(page - fresh).max() for page, fresh in zip(pages, rebuilt, strict=True))
    if gap > TOLERANCE:
        faults.append(f"the win_probability grid is up to {gap:.3g} from what its inputs give")
    if any(np.abs(page[:, 0] + page[::-1, 0] - 1).max() > TOLERANCE for page in pages):
        faults.append("it favours a corner")
    if any(np.diff(page).max() > TOLERANCE for page in pages):
        faults.append("a larger lead has a smaller chance")
    return faults
