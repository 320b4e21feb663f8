"""Applies one topic's batches to the store, exactly once. It blocks, and knows no event loop."""

import math
import time
from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from roundcast.models.scoring import Rules
from roundcast.streams import backlog, folding, listings
from roundcast.streams.backlog import FOLLOW_UP_DELAY_S, Backlog, Work
from roundcast.streams.bookmark import Bookmark, Place
from roundcast.streams.changes import Changes, as_json
from roundcast.streams.checkpoint import Phase
from roundcast.streams.keys import Keys
from roundcast.streams.log import Batch, Extent
from roundcast.streams.records import Arrival, Sorted
from roundcast.streams.store import Command, Conflict, Guard, Store, pages, probe, read_hash
from roundcast.streams.stored_unit import StoredUnit
from roundcast.streams.table_register import review_tables
from roundcast.streams.topics import Topic
from roundcast.streams.unit_cache import UnitCache
from roundcast.streams.unit_head import VERSION, Head, State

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
        self._bookmark = Bookmark(store, keys, topic, rules, slot)
        self._cache = UnitCache(cache_bytes)
        self._cached_under: Guard | None = None
        self._backlog = Backlog()
        self._far_behind: set[int] = set()

    @property
    def place(self) -> Place:
        return self._bookmark.place

    def refresh(self) -> None:
        self._bookmark.refresh()
        probe(self._store, self._keys)

    def review(self, extent: Extent, before: Place, partitions: Container[int]) -> None:
        """Check the log, move the phase on if it is time, and take up these partitions' backlog."""
        self._bookmark.review(extent, before)
        if self.topic is Topic.ROUNDS:
            review_tables(self._store, self.place, self._rules.tables)
        self._bookmark.pass_barrier()
        stored = read_hash(self._store, self.place.keys.backlog, [self.place.fence])
        self._backlog.adopt(stored, partitions, self._clock())
        cursors = self.place.cursors
        self._far_behind = {
            partition
            for partition in self._far_behind
            if extent.ends.get(partition, 0) > cursors.get(partition, 0)
        }
        unfolded = any(backlog.decode(entry)[1] is not Work.FOLLOW_UP for entry in stored.values())
        if self.place.checkpoint.phase is Phase.SETTLING and not unfolded:
            self._bookmark.go_live()

    def apply(self, batch: Batch) -> Applied:
        cursor = self.place.cursors.get(batch.partition, 0)
        if not batch.start <= cursor < batch.end:
            return Applied()
        records = Sorted(self.topic, self._keys.namespace)
        records.add(record for record in batch.records if record.offset >= cursor)
        fold_now = self._may_show() and batch.log_end - cursor <= BULK_RECORDS

        # 1. Every write needs the cursor to be where we think, which shuts out a stalled agent.
        at_cursor = Guard(
            self.place.keys.cursors, str(batch.partition), b"%d" % cursor if cursor else b""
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
            self._store.run([advance], [self.place.fence, at_cursor])

        self._bookmark.moved(batch.partition, batch.end)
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
        return self.place.checkpoint.phase is not Phase.ABSORBING

    def _absorb(self, arrivals: Sequence[Arrival], fold_now: bool, unit: StoredUnit) -> None:
        unit.absorb(arrivals)
        if fold_now:
            folding.fold_facts(unit, self._rules.fold_for(unit.path))

    def _catch_up(self, unit: StoredUnit) -> None:
        fold = self._rules.fold_for(unit.path)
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
        if self._cached_under != self.place.fence:
            self._cache.clear()
            self._cached_under = self.place.fence
        while True:
            try:
                unit = self._cache.take(path) or StoredUnit(Head(self._store, self.place, path))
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
            State.NONE: Work.REFOLD,
            State.BEHIND: Work.UPDATE,
            State.CURRENT: Work.FOLLOW_UP if unit.tasks else None,
        }[changes.state_after(unit.head.state)]
        # If the write is cut short, the backlog must already say that the unit needs folding.
        entry = (self.place.keys.backlog, unit.path)
        opening = ("HSET", *entry, backlog.encode(partition, Work.REFOLD))
        closing = ("HSET", *entry, backlog.encode(partition, left)) if left else ("HDEL", *entry)
        writes = changes.commands(unit.head, self.place.checkpoint.phase is Phase.LIVE)
        unit.head.write(chain([opening], writes, [closing], after), guards)
        # Only a unit that is being scored live is likely to be wanted again soon.
        if left is not Work.REFOLD and not changes.from_nothing:
            self._cache.keep(unit)
        return left

    def _list_rejects(self, records: Sorted, at_cursor: Guard) -> None:
        for page in pages(list(records.rejects.items())):
            commands = [listings.enlist(self._keys, "rejects", k, as_json(v)) for k, v in page]
            if self.place.checkpoint.phase is Phase.LIVE:
                commands.append(listings.show(self._keys, "rejects"))
            self._store.run(commands, [self.place.fence, at_cursor])
