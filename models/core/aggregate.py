"""What a fold works on: a season, card or pool, with its facts, its running state and its views."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from roundcast.models.core.appends import Appends
from roundcast.models.core.event import Event

T = TypeVar("T")
View = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class StateStore(Generic[T]):
    """One kind of running state, kept by key. What is encoded must decode to the last digit."""

    name: str
    encode: Callable[[T], bytes]
    decode: Callable[[bytes], T]


def state_store(name: str, kind: type[T]) -> StateStore[T]:
    """A state store for anything that pydantic can store: a dataclass, a named tuple, a list."""
    adapter = cache(lambda: TypeAdapter(kind))
    return StateStore(
        name, lambda value: adapter().dump_json(value), lambda raw: adapter().validate_json(raw)
    )


class Aggregate(Protocol):
    """Reads see earlier writes, and a step's writes are kept or lost whole."""

    path: str
    """`seasons/2026` or `boxing/pro`."""

    def facts(self, subjects: Iterable[str]) -> Iterable[tuple[str, Sequence[Event]]]:
        """Each match or bout with the standing version of its facts, voids too, in any order."""

    def appends(self, subject: str) -> Appends | None:
        """When the log took a subject's facts. None if they come from no log."""

    def get(self, state_store: StateStore[T], key: str) -> T | None:
        """A stored value. Whoever changes it must `put` it."""

    def preload(self, state_store: StateStore[Any], keys: Iterable[str]) -> None:
        """Fetch many values at once, ahead of their `get`."""

    def everything(self, state_store: StateStore[T]) -> Mapping[str, T]:
        """Every value, in any order. Its cost grows with the aggregate: keep it to follow-ups."""

    def put(self, state_store: StateStore[T], key: str, value: T | None) -> None:
        """Store a value, or remove it."""

    def place(self, index: str, member: str, score: float | None) -> None:
        """Put a member in a sorted index, or take it out."""

    def lowest(
        self, index: str, count: int, low: float = -math.inf, high: float = math.inf
    ) -> list[tuple[str, float]]:
        """The first members with `low <= score <= high`, by score and then by member."""

    def show(self, path: str, view: View | None) -> None:
        """Set or delete a view, by its whole path. An unchanged view notifies nobody."""

    def enlist(self, listing: str, path: str, entry: View | None) -> None:
        """Set or delete the entry for `path` in a view that all aggregates share: a `Listing`."""

    def defer(self, task: str) -> None:
        """Ask for one `follow_up` call, within about a second."""


class Fold(Protocol):
    """Turns facts into views. The result must not depend on how the calls were batched."""

    def update(self, aggregate: Aggregate, changed: Sequence[str]) -> None:
        """Take in the subjects whose facts changed, and write the views that cannot wait."""

    def follow_up(self, aggregate: Aggregate, task: str) -> None:
        """Do one short piece of deferred work. Tasks run in any order, and may defer others."""


class Divisible(Fold):
    """A fold whose aggregates can grow too large to fold in one step.

    Its subjects are then taken in a few at a time, and its views are kept off the air until all
    are in.
    """

    most_at_once: ClassVar[int]
    subjects_a_step: ClassVar[int]

    def order(self, facts: Sequence[Event]) -> float:
        """Subjects are taken in by this number, lowest first. It changes only the time taken."""
        return 0

    def take_in(self, aggregate: Aggregate, changed: Sequence[str]) -> None:
        """As `update`, but no view is needed before the follow-ups."""
        self.update(aggregate, changed)
