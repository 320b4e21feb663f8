"""How well a fit forecasts bouts that it has not seen."""

from collections.abc import Sequence

import numpy as np

from roundcast.errors import BadInput, Problem
from roundcast.wp_tables.bouts.fitting import fit_recipe
from roundcast.wp_tables.bouts.recipe import BoutRecipe
from roundcast.wp_tables.bouts.sample import Fought
from roundcast.wp_tables.bouts.table import BoutTable, build_bout_table
from roundcast.wp_tables.calibration import FOLDS, Calibration, deal, scores_of


def calibrate_bouts(
    bouts: Sequence[Fought], start: BoutRecipe, tables: Sequence[BoutTable] = (), folds: int = FOLDS
) -> Calibration:
    """Judge the state after each round but the last, with a fit on the other folds."""
    if sum(bool(bout.live_rounds) for bout in bouts) < 2:
        cause = "nothing to judge: fewer than 2 bouts went past their first round"
        raise BadInput([Problem(None, None, cause)])
    dealt = deal(bouts, folds, "bouts")
    held_out, fitted = [], []
    for seen, unseen in dealt:
        held_out += [bout for bout in unseen if bout.live_rounds]
        fitted += live_forecasts(build_bout_table(fit_recipe(seen, start)), unseen)
    states = [(n, bout) for n, bout in enumerate(held_out) for _ in bout.live_rounds]
    forecasts = [("fitted", fitted), ("never updated", [bout.opening for _, bout in states])]
    forecasts += [(table.name, live_forecasts(table, held_out)) for table in tables]
    scores = scores_of(
        [(name, np.array(said)) for name, said in forecasts],
        np.array([bout.outcome for _, bout in states]),
        np.array([n for n, _ in states]),
    )
    return Calibration(len(bouts), len(states), len(dealt), scores)


def live_forecasts(table: BoutTable, bouts: Sequence[Fought]) -> list[float]:
    return [
        outlook.red_wp
        for bout in bouts
        for outlook in table.odds(bout.rounds, bout.opening, bout.live_rounds).outlooks[1:]
    ]
