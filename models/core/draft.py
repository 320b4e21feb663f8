"""An aggregate folded from nothing, all in memory."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from roundcast.models.core.aggregate import Fold, StateStore, T, View
from roundcast.models.core.appends import Appends
from roundcast.models.core.event import Event

FactReader = Callable[[Iterable[str]], Iterable[tuple[str, Sequence[Event]]]]
AppendsReader = Callable[[str], Appends | None]


class Draft:
    """An `Aggregate` that starts empty, and keeps what a fold writes."""

    def __init__(
        self,
        path: str,
        read_facts: FactReader = lambda _subjects: (),
        read_appends: AppendsReader | None = None,
    ) -> None:
        self.path = path
        self.state_stores: defaultdict[StateStore[Any], dict[str, Any]] = defaultdict(dict)
        self.indexes: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self.views: dict[str, View] = {}
        self.entries: dict[tuple[str, str], View] = {}
        self.tasks: dict[str, None] = {}
        self._read_facts = read_facts
        self._read_appends = read_appends

    def settle(self, fold: Fold, changed: Sequence[str]) -> None:
        """Update, then follow up until nothing is left to do."""
        fold.update(self, changed)
        while self.tasks:
            for task in list(self.tasks):
                del self.tasks[task]
                fold.follow_up(self, task)

    def facts(self, subjects: Iterable[str]) -> Iterable[tuple[str, Sequence[Event]]]:
        return self._read_facts(subjects)

    def appends(self, subject: str) -> Appends | None:
        return self._read_appends(subject) if self._read_appends else None

    def get(self, state_store: StateStore[T], key: str) -> T | None:
        return self.state_stores[state_store].get(key)

    def preload(self, state_store: StateStore[Any], keys: Iterable[str]) -> None:
        """Everything is in memory already."""

    def everything(self, state_store: StateStore[T]) -> Mapping[str, T]:
        return self.state_stores[state_store]

    def put(self, state_store: StateStore[T], key: str, value: T | None) -> None:
        _set_or_remove(self.state_stores[state_store], key, value)

    def place(self, index: str, member: str, score: float | None) -> None:
        _set_or_remove(self.indexes[index], member, score)

    def lowest(
        self, index: str, count: int, low: float = -math.inf, high: float = math.inf
    ) -> list[tuple[str, float]]:
        return lowest_of(self.indexes[index], count, low, high)

    def show(self, path: str, view: View | None) -> None:
        _set_or_remove(self.views, path, view)

    def enlist(self, listing: str, path: str, entry: View | None) -> None:
        _set_or_remove(self.entries, (listing, path), entry)

    def defer(self, task: str) -> None:
        self.tasks[task] = None


def lowest_of(
    scores: Mapping[str, float | None], count: int, low: float, high: float
) -> list[tuple[str, float]]:
    within = (
        (score, member)
        for member, score in scores.items()
        if score is not None and low <= score <= high
    )
    return [(member, score) for score, member in heapq.nsmallest(count, within)]


def _set_or_remove(mapping: dict[Any, Any], key: object, value: object) -> None:
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
