"""An agent's position in a topic. It notices a store or a log that is not as the agent left it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundcast.models import projections
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.streams.log import Offsets, Watermarks
from roundcast.streams.state import listings
from roundcast.streams.state.checkpoint import Checkpoint, NeedsRebuild, Phase, fingerprint
from roundcast.streams.store import Command, Conflict, EpochKeys, Guard, Keys, Store, pairs


@dataclass(frozen=True)
class Position:
    checkpoint: Checkpoint
    guard: Guard
    """Holds for as long as the checkpoint is the stored one."""
    keys: EpochKeys
    cursors: Offsets

    def require_log(self, watermarks: Watermarks) -> None:
        """The topic, measured after this was read, must still hold all that was read from it."""
        remedy = "Restore it, or run `roundcast rebuild` to keep only what it holds now"
        if self.cursors and self.checkpoint.log not in (None, watermarks.identity):
            raise NeedsRebuild(
                f"topic {watermarks.topic} was recreated, or is not the one that Redis was built "
                f"from. {remedy}"
            )
        if not watermarks.covers(self.cursors):
            raise NeedsRebuild(f"topic {watermarks.topic} has lost its latest events. {remedy}")


def read_position(store: Store, keys: Keys, topic: Topic, slot: str = "") -> Position | None:
    while stored := store.run([("HGET", keys.checkpoints, slot or topic)])[0]:
        checkpoint = Checkpoint.decode(stored)
        guard = Guard(keys.checkpoints, slot or topic, stored)
        epoch = EpochKeys(keys, topic, checkpoint.epoch)
        with suppress(Conflict):
            cursors = pairs(store.run([("HGETALL", epoch.cursors)], [guard])[0])
            return Position(
                checkpoint, guard, epoch, {int(p): int(at) for p, at in cursors.items()}
            )
    return None


class Checkpointer:
    """Any call may raise `Conflict` when another agent got there first: refresh again."""

    def __init__(
        self, store: Store, keys: Keys, topic: Topic, rules: Rules, slot: str = ""
    ) -> None:
        self._store = store
        self._keys = keys
        self._topic = topic
        self._slot = slot or topic
        self._fingerprint = fingerprint(topic, rules)
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        assert self._position, "refresh comes first"
        return self._position

    def refresh(self) -> None:
        """Read the position. If the store may have lost events, stop all agents writing views."""
        server = self._store.identify()
        stored = read_position(self._store, self._keys, self._topic, self._slot)
        if stored is None:
            absent = Guard(self._keys.checkpoints, self._slot, b"")
            self._swap(absent, Checkpoint(self._fingerprint, server), cursors={})
        elif stored.checkpoint.fingerprint != self._fingerprint:
            raise NeedsRebuild(
                "this worker's career parameters differ from those that Redis was built with, so "
                "it writes nothing. Start it with the same --params, or run `roundcast rebuild "
                "--params FILE` and restart every worker with that file"
            )
        elif stored.checkpoint.server != server or self._went_back(stored):
            held = replace(stored.checkpoint, server=server, phase=Phase.ABSORBING, barrier=None)
            self._swap(stored.guard, held, stored.cursors)
        else:
            self._position = stored

    def review(self, watermarks: Watermarks, before: Position) -> None:
        """Check the position against watermarks that were measured after `before` was read."""
        before.require_log(watermarks)
        watermarks.require_from(self.position.cursors)
        checkpoint = self.position.checkpoint
        if checkpoint.phase is Phase.ABSORBING:  # A live agent reads events before Kafka drops any.
            watermarks.require_fit()
        # Ends measured before writing stopped could miss an event that is already on air.
        if before.guard == self.position.guard and (
            checkpoint.barrier is None or checkpoint.log != watermarks.identity
        ):
            barrier = sorted(watermarks.ends.items())
            self._change(replace(checkpoint, log=watermarks.identity, barrier=barrier))

    def pass_barrier(self) -> None:
        checkpoint, cursors = self.position.checkpoint, self.position.cursors
        if (
            checkpoint.phase is Phase.ABSORBING
            and checkpoint.barrier is not None
            and all(cursors.get(partition, 0) >= end for partition, end in checkpoint.barrier)
        ):
            self._change(replace(checkpoint, phase=Phase.SETTLING))

    def go_live(self) -> None:
        shown = [listings.show(self._keys, name) for name in projections.listings(self._topic)]
        self._change(replace(self.position.checkpoint, phase=Phase.LIVE), shown)

    def moved(self, partition: int, cursor: int) -> None:
        position = self.position
        cursors = {**position.cursors, partition: cursor}
        self._position = Position(position.checkpoint, position.guard, position.keys, cursors)

    def _went_back(self, stored: Position) -> bool:
        return (
            self._position is not None
            and self._position.keys == stored.keys
            and any(stored.cursors.get(p, 0) < at for p, at in self._position.cursors.items())
        )

    def _change(self, checkpoint: Checkpoint, also: Sequence[Command] = ()) -> None:
        self._swap(self.position.guard, checkpoint, self.position.cursors, also)

    def _swap(
        self, old: Guard, checkpoint: Checkpoint, cursors: Offsets, also: Sequence[Command] = ()
    ) -> None:
        guard = old._replace(value=checkpoint.encode())
        self._store.run([*also, ("HSET", *guard)], [old])
        keys = EpochKeys(self._keys, self._topic, checkpoint.epoch)
        self._position = Position(checkpoint, guard, keys, cursors)
