"""Moves a topic's checkpoint on. It notices a store that is not as the agent left it."""

from collections.abc import Sequence
from dataclasses import replace

from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.streams.log import Batch, Watermarks
from roundcast.streams.state import listings
from roundcast.streams.state.checkpoint import (
    Checkpoint,
    Phase,
    fingerprint,
    readable,
    require_rules,
)
from roundcast.streams.state.position import Position, read_position
from roundcast.streams.state.rejects import show_rejects
from roundcast.streams.store import Command, EpochKeys, Guard, Keys, Store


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
        self._reads = readable(topic)
        self._position: Position | None = None

    @property
    def position(self) -> Position:
        assert self._position, "refresh comes first"
        return self._position

    def refresh(self) -> None:
        """Read the position. If the store may have lost events, stop all agents writing views."""
        server = self._store.identify()
        if self._position and self._position.checkpoint.server != server:
            self._store.outwait_failover()  # Or the barrier could miss what a straggler airs.
        stored = read_position(self._store, self._keys, self._topic, self._slot)
        if stored is None:
            checkpoint = Checkpoint(self._fingerprint, self._reads, server)
            absent = Guard(self._keys.checkpoints, self._slot, b"")
            keys = EpochKeys(self._keys, self._topic, checkpoint.epoch)
            self._swap(Position(checkpoint, absent, keys, {}, {}), checkpoint)
            return
        require_rules(stored.guard.value, self._fingerprint)
        stored.checkpoint.require_reader(self._reads)
        if stored.checkpoint.server != server or self._went_back(stored):
            held = replace(
                stored.checkpoint, phase=Phase.ABSORBING, barrier=None, views_stand=False
            )
            self._swap(stored, replace(held, server=server))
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
        show_rejects(self._store, self._keys)
        shown = listings.show_afresh(self._keys, self._topic)
        self._change(replace(self.position.checkpoint, phase=Phase.LIVE), shown)

    def moved(self, batch: Batch) -> None:
        self._position = self.position.after(batch)

    def _went_back(self, stored: Position) -> bool:
        return (
            self._position is not None
            and self._position.keys == stored.keys
            and any(stored.cursors.get(p, 0) < at for p, at in self._position.cursors.items())
        )

    def _change(self, checkpoint: Checkpoint, also: Sequence[Command] = ()) -> None:
        self._swap(self.position, checkpoint, also)

    def _swap(self, old: Position, checkpoint: Checkpoint, also: Sequence[Command] = ()) -> None:
        guard = old.guard._replace(value=checkpoint.encode())
        self._store.run([*also, ("HSET", *guard)], [old.guard])
        self._position = replace(old, checkpoint=checkpoint, guard=guard)
