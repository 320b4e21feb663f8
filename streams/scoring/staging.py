"""Folds a very large pool in stored steps, so that memory stays bounded.

A half-folded pool's views are wrong, so they are staged in the store, and shown at the end:

    put the bouts in order ─► fold them ─► follow up ─► show the staged views
"""

import math
from collections.abc import Callable
from typing import cast

import orjson

from roundcast.models.core.draft import Draft
from roundcast.models.core.unit import Divisible, Fold, View
from roundcast.streams.scoring import folding
from roundcast.streams.state import UNFOLDED_INDEX, FoldState, StoredUnit, as_json
from roundcast.streams.store import PAGE

STAGED = "_staged"
"""An index of the names of the staged views."""
UNORDERED = -1
"""No subject has a higher score until it has been put in order."""


def is_staged(unit: StoredUnit, fold: Fold) -> bool:
    if not isinstance(fold, Divisible):
        return False
    if unit.store.state is FoldState.STAGING:
        return True
    if unit.store.state is FoldState.NONE:
        waiting = unit.store.read_size("facts")
    else:
        waiting = unit.count_unfolded(fold.most_at_once + 1)
    return waiting + len(unit.changes.unfolded) > fold.most_at_once


def advance(unit: StoredUnit, fold: Divisible, has_time: Callable[[], bool]) -> None:
    if unit.store.state is FoldState.NONE:
        subjects = [*unit.store.read_names("facts"), *unit.changes.unfolded]
        unit.start_over(Draft(unit.path))
        _stage(unit)  # Each view's deletion, which stands unless the fold shows it again.
        unit.changes.unfolded = dict.fromkeys(subjects, UNORDERED)
    unit.changes.folded = FoldState.STAGING
    if unit.changes.unfolded:  # This step only stores what has come.
        return

    if subjects := _take(unit, UNFOLDED_INDEX, fold.subjects_a_step, UNORDERED):
        for subject, facts in unit.facts(subjects):
            unit.place(UNFOLDED_INDEX, subject, fold.order(facts))
    elif subjects := _take(unit, UNFOLDED_INDEX, fold.subjects_a_step):
        fold.take_in(unit, subjects)
        _stage(unit)
    elif unit.tasks:
        folding.follow_up(unit, fold, has_time)
        _stage(unit)
    elif names := _take(unit, STAGED, PAGE):
        views = unit.store.read_fields("staged", names, cached=False)
        for name, view in zip(names, views, strict=True):
            unit.changes.show(name, cast(View, orjson.Fragment(view)) if view else None)
            unit.changes.staged[name] = None
    else:
        unit.changes.folded = FoldState.CURRENT


def _stage(unit: StoredUnit) -> None:
    for name, view in unit.take_shown().items():
        unit.changes.staged[name] = as_json(view)
        unit.place(STAGED, name, 0)


def _take(unit: StoredUnit, index: str, count: int, high: float = math.inf) -> list[str]:
    members = [member for member, _ in unit.lowest(index, count, high=high)]
    for member in members:
        unit.place(index, member, None)
    return members
