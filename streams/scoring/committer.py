"""One piece of work on one aggregate: load it, absorb, fold, and store the result."""

import logging
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from roundcast.errors import RoundcastError
from roundcast.models.core.aggregate import Fold
from roundcast.models.projections import projection_of
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_for
from roundcast.streams.log import Arrival
from roundcast.streams.scoring.aggregate_cache import AggregateCache
from roundcast.streams.scoring.table_register import TableRegister
from roundcast.streams.state import (
    VERSION,
    AggregateStore,
    Changes,
    FoldState,
    Phase,
    Position,
    StoredAggregate,
    Work,
    backlog,
    mark_dirty,
    writing,
)
from roundcast.streams.store import Command, Conflict, Guard, Store

Folder = Callable[[StoredAggregate, Fold], None]

logger = logging.getLogger("roundcast")


class Task(NamedTuple):
    aggregate: str
    partition: int
    arrivals: Sequence[Arrival] = ()
    guards: Sequence[Guard] = ()
    finally_run: Sequence[Command] = ()
    appended_ms: int = 0
    """The time of the aggregate's latest event."""


class Committed(NamedTuple):
    left: Work | None
    previous_partition: int | None
    cause: str | None
    """Why the aggregate is set aside, if it is."""


def cause_of(bug: Exception) -> str:
    """The cause is public, and an error's message may quote a held round."""
    where = traceback.extract_tb(bug.__traceback__)[-1]
    return f"{type(bug).__name__} in {Path(where.filename).name}, line {where.lineno}"


class AggregateCommitter:
    def __init__(self, store: Store, rules: Rules, tables: TableRegister, cache_bytes: int) -> None:
        self._store = store
        self._rules = replace(rules, tables=tables)
        self._tables = tables
        self._cache = AggregateCache(cache_bytes)
        self._cached_under: Guard | None = None

    def commit(self, position: Position, task: Task, folder: Folder | None) -> Committed:
        """A bug in one aggregate's fold freezes that aggregate, and no other."""

        def fold(aggregate: StoredAggregate) -> None:
            if folder:
                folder(aggregate, fold_for(aggregate.path, self._rules))

        try:
            return self._transact(position, task, fold)
        except (Conflict, RoundcastError):
            raise
        except Exception as bug:
            logger.exception("%s is set aside, and its views are frozen", task.aggregate)
            return self.set_aside(position, task, cause_of(bug))

    def set_aside(self, position: Position, task: Task, cause: str) -> Committed:
        """Keep the facts, so that a mended release or a correction can carry on from them."""

        def abandon(aggregate: StoredAggregate) -> None:
            aggregate.changes.abandoned = cause

        return self._transact(position, task, abandon)

    def _transact(
        self, position: Position, task: Task, work: Callable[[StoredAggregate], None]
    ) -> Committed:
        """The loser of a race reloads and works again."""
        if self._cached_under != position.guard:
            self._cache.clear()
            self._cached_under = position.guard
        while True:
            try:
                aggregate = self._cache.take(task.aggregate) or self._load(position, task.aggregate)
                previous_partition = aggregate.store.partition
                if task.arrivals:
                    aggregate.absorb(task.arrivals)
                try:
                    work(aggregate)
                finally:
                    table_guards = self._tables.take_guards()
                cause = aggregate.changes.abandoned
                left = self._write(position, aggregate, task, [*task.guards, *table_guards])
                return Committed(left, previous_partition, cause)
            except Conflict as conflict:
                if conflict.guard.key == position.keys.keys.tables:
                    raise self._tables.lacking(conflict.guard.field) from None
                if conflict.guard.field != VERSION:
                    raise

    def _load(self, position: Position, path: str) -> StoredAggregate:
        return StoredAggregate(AggregateStore(self._store, position, path))

    def _write(
        self, position: Position, aggregate: StoredAggregate, task: Task, guards: Sequence[Guard]
    ) -> Work | None:
        changes, aggregate.changes = aggregate.changes, Changes()
        state = changes.state_after(aggregate.store.state)
        left = {
            FoldState.NONE: Work.FAILED if changes.abandoned else Work.REFOLD,
            FoldState.BEHIND: Work.UPDATE,
            FoldState.STAGING: Work.STAGING,
            FoldState.CURRENT: Work.FOLLOW_UP if aggregate.tasks else None,
        }[state]
        entry = (position.keys.backlog, aggregate.path)
        was_current = aggregate.store.state is FoldState.CURRENT
        notices = _notices(position, task, changes, state, was_current)
        with writing(aggregate.store, guards) as writer:
            # If the write is cut short, the backlog must already ask for a refold.
            writer.add([("HSET", *entry, backlog.encode(task.partition, Work.REFOLD))])
            changes.write(writer, position.checkpoint.phase is Phase.LIVE, notices)
            writer.add(
                [
                    ("HSET", *entry, backlog.encode(task.partition, left, task.appended_ms))
                    if left
                    else ("HDEL", *entry)
                ]
            )
            writer.add(task.finally_run)
        # Only an aggregate that is being scored live is likely to be wanted again soon.
        is_wanted = left is not None or was_current or task.arrivals
        if state is not FoldState.NONE and is_wanted and not changes.from_nothing:
            self._cache.keep(aggregate)
        return left


def _notices(
    position: Position, task: Task, changes: Changes, state: FoldState, was_current: bool
) -> Iterator[Command]:
    """Whether the aggregate is set aside, and whether it has work for the slow lane."""
    set_aside = position.keys.keys.set_aside(position.keys.topic)
    has_summary = projection_of(task.aggregate).has_summary
    if changes.abandoned:
        for field in [task.aggregate, f"{task.aggregate}/"][: 1 + has_summary]:
            yield ("HSET", set_aside, field, changes.abandoned)
    elif state is FoldState.CURRENT:
        if not was_current:
            yield ("HDEL", set_aside, task.aggregate)
        if has_summary and (task.arrivals or not was_current):
            yield mark_dirty(position.keys, task.aggregate, task.appended_ms, bool(task.arrivals))
