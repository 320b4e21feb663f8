"""Runs a fold over a stored unit: from its running state if it can, else from nothing."""

from collections.abc import Callable

from roundcast.models.core.unit import Fold, StartOver
from roundcast.streams.state import FoldState, StoredUnit


def fold_facts(unit: StoredUnit, fold: Fold) -> None:
    """Bring the running state, and the views that cannot wait, up to the facts."""
    try:
        if unit.store.state in (FoldState.NONE, FoldState.STAGING):
            _start_over(unit, fold)
        elif changed := unit.take_unfolded():
            fold.update(unit, changed)
    except StartOver:
        _start_over(unit, fold)
    unit.changes.folded = FoldState.CURRENT


def follow_up(unit: StoredUnit, fold: Fold, has_time: Callable[[], bool]) -> None:
    """Do at least one deferred task, and more while there is time."""
    while unit.tasks:
        fold.follow_up(unit, unit.take_task())
        if not has_time():
            return


def _start_over(unit: StoredUnit, fold: Fold) -> None:
    draft, subjects = unit.blank()
    if subjects:
        draft.settle(fold, subjects)
    unit.start_over(draft)
