"""Runs a fold over a stored unit: from its running state if it can, else from nothing."""

import sys
from collections.abc import Callable

from roundcast.models.core.unit import Fold
from roundcast.models.projections import projection_of
from roundcast.streams.state import FoldState, StoredUnit


def fold_facts(unit: StoredUnit, fold: Fold, most_waiting: int = sys.maxsize) -> None:
    """Bring the running state, and the views that cannot wait, up to the facts.

    A season's matches stand alone. So besides those of this step, only `most_waiting` are folded.
    """
    if projection_of(unit.path).has_summary:
        _fold_matches(unit, fold, most_waiting)
        return
    if unit.store.state in (FoldState.NONE, FoldState.STAGING):
        _start_over(unit, fold)
    elif changed := unit.take_unfolded():
        fold.update(unit, changed)
    unit.changes.folded = FoldState.CURRENT


def follow_up(unit: StoredUnit, fold: Fold, has_time: Callable[[], bool]) -> None:
    """Do at least one deferred task, and more while there is time."""
    while unit.tasks and unit.changes.folded is not FoldState.BEHIND:
        fold.follow_up(unit, unit.take_task())
        if not has_time():
            return


def _fold_matches(unit: StoredUnit, fold: Fold, most_waiting: int) -> None:
    if is_new := unit.store.state is FoldState.NONE:
        unit.unfold_all()
    if (changed := unit.take_unfolded(most_waiting)) or is_new:
        fold.update(unit, changed)
    unit.changes.folded = FoldState.BEHIND if unit.count_unfolded(1) else FoldState.CURRENT


def _start_over(unit: StoredUnit, fold: Fold) -> None:
    draft, subjects = unit.blank()
    if subjects:
        draft.settle(fold, subjects)
    unit.start_over(draft)
