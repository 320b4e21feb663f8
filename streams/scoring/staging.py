"""Folds a very large pool in stored steps, so that memory stays bounded.

A half-folded pool's views are wrong, so they are staged in the store, and shown at the end:

    put the bouts in order ─► fold them ─► follow up ─► show the staged views
"""

import math
from collections.abc import Callable
from typing import cast

import orjson

from roundcast.models.core.aggregate import Divisible, Fold, View
from roundcast.models.core.draft import Draft
from roundcast.streams.scoring import folding
from roundcast.streams.state import UNFOLDED_INDEX, FoldState, StoredAggregate, as_json
from roundcast.streams.store import PAGE

STAGED = "_staged"
"""An index of the names of the staged views."""
UNORDERED = -1
"""No subject has a higher score until it has been put in order."""


def is_staged(aggregate: StoredAggregate, fold: Fold) -> bool:
    if not isinstance(fold, Divisible):
        return False
    if aggregate.store.state is FoldState.STAGING:
        return True
    if aggregate.store.state is FoldState.NONE:
        waiting = aggregate.store.read_size("facts")
    else:
        waiting = aggregate.count_unfolded(fold.most_at_once + 1)
    return waiting + len(aggregate.changes.unfolded) > fold.most_at_once


def advance(aggregate: StoredAggregate, fold: Divisible, has_time: Callable[[], bool]) -> None:
    if aggregate.store.state is FoldState.NONE:
        subjects = [*aggregate.store.read_names("facts"), *aggregate.changes.unfolded]
        aggregate.start_over(Draft(aggregate.path))
        _stage(aggregate)  # Each view's deletion, which stands unless the fold shows it again.
        aggregate.changes.unfolded = dict.fromkeys(subjects, UNORDERED)
    aggregate.changes.folded = FoldState.STAGING
    if aggregate.changes.unfolded:  # This step only stores what has come.
        return

    if subjects := _take(aggregate, UNFOLDED_INDEX, fold.subjects_a_step, UNORDERED):
        for subject, facts in aggregate.facts(subjects):
            aggregate.place(UNFOLDED_INDEX, subject, fold.order(facts))
    elif subjects := _take(aggregate, UNFOLDED_INDEX, fold.subjects_a_step):
        fold.take_in(aggregate, subjects)
        _stage(aggregate)
    elif aggregate.tasks:
        folding.follow_up(aggregate, fold, has_time)
        _stage(aggregate)
    elif names := _take(aggregate, STAGED, PAGE):
        views = aggregate.store.read_fields("staged", names, cached=False)
        for name, view in zip(names, views, strict=True):
            aggregate.changes.show(name, cast(View, orjson.Fragment(view)) if view else None)
            aggregate.changes.staged[name] = None
    else:
        aggregate.changes.folded = FoldState.CURRENT


def _stage(aggregate: StoredAggregate) -> None:
    for name, view in aggregate.take_shown().items():
        aggregate.changes.staged[name] = as_json(view)
        aggregate.place(STAGED, name, 0)


def _take(aggregate: StoredAggregate, index: str, count: int, high: float = math.inf) -> list[str]:
    members = [member for member, _ in aggregate.lowest(index, count, high=high)]
    for member in members:
        aggregate.place(index, member, None)
    return members
