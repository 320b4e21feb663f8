"""How far the store has got through a topic, and whether the log still holds all of that."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

from roundcast.models.core.topics import Topic
from roundcast.streams.log import Batch, Log, Offsets, Record, Watermarks, read_through
from roundcast.streams.state.checkpoint import Checkpoint, NeedsRebuild
from roundcast.streams.store import Command, Conflict, EpochKeys, Guard, Keys, Store, pairs

REMEDY = "Restore it, or run `roundcast rebuild` to keep only what it holds now"


class Mark(NamedTuple):
    """Tells a record from another at the same offset. A log that lost its tail reuses offsets."""

    offset: int
    appended_ms: int
    checksum: int

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.offset, record.appended_ms, zlib.crc32(record.value or b""))


@dataclass(frozen=True)
class Position:
    checkpoint: Checkpoint
    guard: Guard
    """Holds for as long as the checkpoint is the stored one."""
    keys: EpochKeys
    cursors: Offsets
    marks: Mapping[int, Mark]
    """By partition, that of the last record before the cursor."""

    def after(self, batch: Batch) -> "Position":
        cursors = {**self.cursors, batch.partition: batch.end}
        mark = {batch.partition: Mark.of(batch.records[-1])} if batch.records else {}
        return Position(self.checkpoint, self.guard, self.keys, cursors, {**self.marks, **mark})

    def advance(self, batch: Batch) -> Command:
        """Stores the position after the batch. One command, so a cursor never lacks its mark."""
        command = ("HSET", self.keys.cursors, batch.partition, batch.end)
        if not batch.records:
            return command
        return (*command, f"mark {batch.partition}", b"%d %d %d" % Mark.of(batch.records[-1]))

    def require_log(self, watermarks: Watermarks) -> None:
        """The topic, measured after this was read, must reach as far as was read from it."""
        if self.cursors and self.checkpoint.log not in (None, watermarks.identity):
            raise NeedsRebuild(
                f"topic {watermarks.topic} was recreated, or is not the one that Redis was built "
                f"from. {REMEDY}"
            )
        if not watermarks.covers(self.cursors):
            raise _lost_tail(watermarks)

    async def require_marks(self, log: Log, watermarks: Watermarks) -> None:
        """As `require_log`, but also reads the last record before each cursor again."""
        self.require_log(watermarks)
        starts = {p: self.marks[p].offset if p in self.marks else 0 for p in self.cursors}
        # Nothing can be said of a record that has been deleted with the topic's beginning.
        starts = {p: at for p, at in starts.items() if at >= watermarks.starts.get(p, 0)}
        ends = {partition: self.cursors[partition] for partition in starts}
        wanted, found = Watermarks(watermarks.topic, watermarks.identity, ends), {}
        if ends:
            async for batch in read_through(log, wanted, {**watermarks.ends, **starts}):
                for record in batch.records:
                    if record.offset < ends.get(record.partition, 0):
                        found[record.partition] = Mark.of(record)
        if any(found.get(partition) != self.marks.get(partition) for partition in ends):
            raise _lost_tail(watermarks)


def read_position(store: Store, keys: Keys, topic: Topic, slot: str = "") -> Position | None:
    while stored := store.run([("HGET", keys.checkpoints, slot or topic)])[0]:
        checkpoint = Checkpoint.decode(stored)
        guard = Guard(keys.checkpoints, slot or topic, stored)
        epoch = EpochKeys(keys, topic, checkpoint.epoch)
        with suppress(Conflict):
            fields = pairs(store.run([("HGETALL", epoch.cursors)], [guard])[0])
            cursors = {int(name): int(at) for name, at in fields.items() if name.isdecimal()}
            marked = ((p, fields.get(f"mark {p}")) for p in cursors)
            marks = {p: Mark(*map(int, mark.split())) for p, mark in marked if mark}
            return Position(checkpoint, guard, epoch, cursors, marks)
    return None


def _lost_tail(watermarks: Watermarks) -> NeedsRebuild:
    return NeedsRebuild(f"topic {watermarks.topic} has lost its latest events. {REMEDY}")
