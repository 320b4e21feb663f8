"""Folds a large unit in many short steps, so that no live round waits and memory stays bounded.

A half-folded unit's views are wrong, so they are staged in the store, and shown at the end:

    put the subjects in order ─► fold them ─► follow up ─► show the staged views

Each step is stored, so any agent can carry on from it.
"""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Self, cast

import orjson

from roundcast.models.core.draft import Draft
from roundcast.models.core.unit import Divisible, Fold, View
from roundcast.streams.scoring import folding
from roundcast.streams.state import FoldState, StoredUnit, as_json
from roundcast.streams.store import PAGE

# Sorted indexes of the unit, beside the fold's own.
WAITING = "_waiting"
"""The subjects that are still to be folded, by the fold's order."""
LATER = "_later"
"""Those that changed live meanwhile. A busy season would never be shown if it waited for them."""
STAGED = "_staged"
"""The names of the staged views."""

UNORDERED = -(2.0**53)
VIEWS_A_SUBJECT = 4


class Staging:
    def __init__(self, unit: StoredUnit, fold: Divisible, most_at_once: int) -> None:
        self._unit = unit
        self._fold = fold
        self._most_at_once = most_at_once

    @classmethod
    def if_needed(cls, unit: StoredUnit, fold: Fold, is_live: bool) -> Self | None:
        if not isinstance(fold, Divisible):
            return None
        state = unit.store.state
        stored = unit.store.read_size("facts" if state is FoldState.NONE else "unfolded")
        most = fold.most_at_once_live if is_live else fold.most_at_once
        is_much = stored + len(unit.changes.unfolded) > most
        return cls(unit, fold, most) if is_much or state is FoldState.STAGING else None

    def note_facts(self, may_lag: bool) -> None:
        """Unless views `may_lag`, none is shown that leaves any out."""
        unit = self._unit
        changed = unit.take_unfolded()
        if unit.store.state is FoldState.NONE:
            unit.start_over(Draft(unit.path, unit.facts))
            self._stage()  # Each view's deletion, which stands unless the fold shows it again.
            self._wait_for(unit.store.read_names("facts"))
        elif not may_lag:
            self._wait_for(self._take(LATER))
        if may_lag and len(changed) <= self._most_at_once:
            self._preview(changed)
        else:
            self._wait_for(changed)
        unit.changes.folded = FoldState.STAGING

    def advance(self, has_time: Callable[[], bool]) -> None:
        unit, fold = self._unit, self._fold
        if unit.changes.from_nothing or unit.changes.shown():
            return  # The old state has yet to be dropped, or a preview would be staged.
        if subjects := self._take(WAITING, fold.subjects_a_step, UNORDERED):
            for subject, facts in unit.facts(subjects):
                unit.place(WAITING, subject, fold.order(facts))
        elif subjects := self._take(WAITING, fold.subjects_a_step):
            fold.take_in(unit, subjects)
            self._stage()
        elif unit.tasks:
            folding.follow_up(unit, fold, has_time)
            self._stage()
        elif names := self._take(STAGED, min(VIEWS_A_SUBJECT * fold.subjects_a_step, PAGE)):
            self._show(names)
        else:
            unit.changes.unfolded = dict.fromkeys(self._take(LATER))
            unit.changes.folded = FoldState.BEHIND if unit.changes.unfolded else FoldState.CURRENT

    def _wait_for(self, subjects: Iterable[str]) -> None:
        for subject in subjects:
            self._unit.place(WAITING, subject, UNORDERED)

    def _preview(self, changed: Sequence[str]) -> None:
        unit = self._unit
        self._fold.preview(unit, changed)
        for subject in changed:
            unit.place(LATER, subject, 0)
        for name in unit.changes.shown():  # What was staged is older.
            unit.changes.staged[name] = None
            unit.place(STAGED, name, None)

    def _stage(self) -> None:
        for name, view in self._unit.take_shown().items():
            self._unit.changes.staged[name] = as_json(view)
            self._unit.place(STAGED, name, 0)

    def _show(self, names: Sequence[str]) -> None:
        changes = self._unit.changes
        views = self._unit.store.read_fields("staged", names, cached=False)
        for name, view in zip(names, views, strict=True):
            changes.show(name, cast(View, orjson.Fragment(view)) if view else None)
            changes.staged[name] = None

    def _take(self, index: str, count: int = sys.maxsize, high: float = math.inf) -> list[str]:
        members = [member for member, _ in self._unit.lowest(index, count, high=high)]
        for member in members:
            self._unit.place(index, member, None)
        return members
