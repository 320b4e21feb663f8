"""Applies one topic's batches to the store, exactly once. It blocks, and knows no event loop."""

import math
import time
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import NamedTuple

from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_for
from roundcast.streams.log import Arrival, Batch, EventBatch, Watermarks, validate
from roundcast.streams.scoring import folding
from roundcast.streams.scoring.table_register import review_tables
from roundcast.streams.scoring.unit_cache import UnitCache
from roundcast.streams.state import (
    FOLLOW_UP_DELAY_S,
    VERSION,
    Backlog,
    Changes,
    Checkpointer,
    FoldState,
    Phase,
    Position,
    StoredUnit,
    UnitStore,
    Work,
    as_json,
    backlog,
    listings,
    writing,
)
from roundcast.streams.store import Command, Conflict, Guard, Keys, Store, pages, probe, read_hash

# With more records than this still to read, only absorb, and write each view once at the end.
BULK_RECORDS = 500
# A live event waits for at most one step of follow-ups. Longer steps waste less on writing.
STEP_S = {Topic.ROUNDS: 0.0005, Topic.BOUTS: 0.002}


class Applied(NamedTuple):
    events: int = 0
    rejects: frozenset[str] = frozenset()
    shown: bool = False


class Scorer:
    """After any call raises `Conflict` or `Unavailable`, call `refresh` and `review` again."""

    def __init__(
        self,
        store: Store,
        keys: Keys,
        topic: Topic,
        rules: Rules,
        cache_bytes: int = 2**27,
        slot: str = "",
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.topic = topic
        self._store = store
        self._keys = keys
        self._rules = rules
        self._clock = clock
        self._checkpointer = Checkpointer(store, keys, topic, rules, slot)
        self._cache = UnitCache(cache_bytes)
        self._cached_under: Guard | None = None
        self._backlog = Backlog()
        self._far_behind: set[int] = set()

    @property
    def position(self) -> Position:
        return self._checkpointer.position

    def refresh(self) -> None:
        self._checkpointer.refresh()
        probe(self._store, self._keys)

    def review(self, watermarks: Watermarks, before: Position, partitions: Container[int]) -> None:
        """Check the log, move the phase on if it is time, and take up these partitions' backlog."""
        self._checkpointer.review(watermarks, before)
        if self.topic is Topic.ROUNDS:
            review_tables(self._store, self.position, self._rules.tables)
        self._checkpointer.pass_barrier()
        stored = read_hash(self._store, self.position.keys.backlog, [self.position.guard])
        self._backlog.adopt(stored, partitions, self._clock())
        cursors = self.position.cursors
        self._far_behind = {
            partition
            for partition in self._far_behind
            if watermarks.ends.get(partition, 0) > cursors.get(partition, 0)
        }
        unfolded = any(backlog.decode(entry)[1] is not Work.FOLLOW_UP for entry in stored.values())
        if self.position.checkpoint.phase is Phase.SETTLING and not unfolded:
            self._checkpointer.go_live()

    def validate(self, batch: Batch) -> EventBatch:
        return validate(batch, self.topic, self._keys.namespace)

    def apply(self, batch: Batch) -> Applied:
        return self.score(self.validate(batch))

    def score(self, records: EventBatch) -> Applied:
        """A batch that does not start at the cursor is left alone, to be fetched again."""
        batch = records.batch
        cursor = self.position.cursors.get(batch.partition, 0)
        if batch.start != cursor or batch.end <= cursor:
            return Applied()
        fold_now = self._may_show() and batch.log_end - cursor <= BULK_RECORDS

        # 1. Every write needs the cursor to be where we think, which shuts out a stalled agent.
        at_cursor = Guard(
            self.position.keys.cursors, str(batch.partition), b"%d" % cursor if cursor else b""
        )
        # 2. Rejects are named by their position, so listing one twice counts it once.
        self._list_rejects(records, at_cursor)
        # 3. The cursor moves last, in the last unit's script. Until then the batch can be redone.
        advance = ("HSET", at_cursor.key, at_cursor.field, batch.end)
        last = next(reversed(records.units), None)
        for path, arrivals in records.units.items():
            work = partial(self._absorb, arrivals, fold_now)
            self._transact(
                path, batch.partition, work, [at_cursor], [advance] if path == last else []
            )
        if not records.units:
            self._store.run([advance], [self.position.guard, at_cursor])

        self._checkpointer.moved(batch.partition, batch.end)
        self._far_behind.discard(batch.partition)
        if batch.log_end - batch.end > BULK_RECORDS:
            self._far_behind.add(batch.partition)
        return Applied(sum(map(len, records.units.values())), frozenset(records.rejects), fold_now)

    def unfolded(self) -> int:
        """How many units have facts, absorbed in bulk, that still wait for their views."""
        return self._backlog.unfolded()

    def idle_for(self) -> float:
        """Seconds until `step` has something to do."""
        if not self._may_show():
            return math.inf
        return max(0, self._backlog.next_due(self._far_behind) - self._clock())

    def step(self) -> None:
        """Do one short piece of the backlog, if any is due."""
        job = self._backlog.next(self._clock(), self._far_behind) if self._may_show() else None
        if job:
            self._transact(job.unit, job.partition, self._catch_up, delay_s=0)

    def _may_show(self) -> bool:
        return self.position.checkpoint.phase is not Phase.ABSORBING

    def _absorb(self, arrivals: Sequence[Arrival], fold_now: bool, unit: StoredUnit) -> None:
        unit.absorb(arrivals)
        if fold_now:
            folding.fold_facts(unit, fold_for(unit.path, self._rules))

    def _catch_up(self, unit: StoredUnit) -> None:
        fold = fold_for(unit.path, self._rules)
        deadline = self._clock() + STEP_S[self.topic]
        folding.fold_facts(unit, fold)
        folding.follow_up(unit, fold, lambda: self._clock() < deadline)

    def _transact(
        self,
        path: str,
        partition: int,
        work: Callable[[StoredUnit], None],
        guards: Sequence[Guard] = (),
        finally_run: Sequence[Command] = (),
        delay_s: float = FOLLOW_UP_DELAY_S,
    ) -> None:
        """Work on a unit and store the result. The loser of a race reloads and works again."""
        if self._cached_under != self.position.guard:
            self._cache.clear()
            self._cached_under = self.position.guard
        while True:
            try:
                unit = self._cache.take(path) or StoredUnit(
                    UnitStore(self._store, self.position, path)
                )
                work(unit)
                left = self._commit(unit, partition, guards, finally_run)
            except Conflict as conflict:
                if conflict.guard.field != VERSION:
                    raise
            else:
                due = self._clock() + (delay_s if left is Work.FOLLOW_UP else 0)
                self._backlog.note(path, partition, left, due)
                return

    def _commit(
        self, unit: StoredUnit, partition: int, guards: Sequence[Guard], after: Sequence[Command]
    ) -> Work | None:
        changes, unit.changes = unit.changes, Changes()
        left = {
            FoldState.NONE: Work.REFOLD,
            FoldState.BEHIND: Work.UPDATE,
            FoldState.CURRENT: Work.FOLLOW_UP if unit.tasks else None,
        }[changes.state_after(unit.store.state)]
        # If the write is cut short, the backlog must already say that the unit needs folding.
        entry = (self.position.keys.backlog, unit.path)
        opening = ("HSET", *entry, backlog.encode(partition, Work.REFOLD))
        closing = ("HSET", *entry, backlog.encode(partition, left)) if left else ("HDEL", *entry)
        with writing(unit.store, guards) as writer:
            writer.add([opening])
            changes.write(writer, show_listings=self.position.checkpoint.phase is Phase.LIVE)
            writer.add([closing, *after])
        # Only a unit that is being scored live is likely to be wanted again soon.
        if left is not Work.REFOLD and not changes.from_nothing:
            self._cache.keep(unit)
        return left

    def _list_rejects(self, records: EventBatch, at_cursor: Guard) -> None:
        for page in pages(list(records.rejects.items())):
            commands = [listings.enlist(self._keys, "rejects", k, as_json(v)) for k, v in page]
            if self.position.checkpoint.phase is Phase.LIVE:
                commands.append(listings.show(self._keys, "rejects"))
            self._store.run(commands, [self.position.guard, at_cursor])
