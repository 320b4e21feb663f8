"""An agent's place in a topic. It notices a store or a log that is not as the agent left it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundcast.models.scoring import Rules
from roundcast.streams import listings
from roundcast.streams.checkpoint import Checkpoint, NeedsRebuild, Phase, fingerprint
from roundcast.streams.keys import EpochKeys, Keys
from roundcast.streams.log import Extent, Offsets
from roundcast.streams.store import Command, Conflict, Guard, Store, pairs
from roundcast.streams.topics import Topic


@dataclass(frozen=True)
class Place:
    checkpoint: Checkpoint
    fence: Guard
    """Holds for as long as the checkpoint is the stored one."""
    keys: EpochKeys
    cursors: Offsets

    def require_log(self, extent: Extent) -> None:
        """The topic, measured after this was read, must still hold all that was read from it."""
        remedy = "Restore it, or run `roundcast rebuild` to keep only what it holds now"
        if self.cursors and self.checkpoint.log not in (None, extent.identity):
            raise NeedsRebuild(
                f"topic {extent.topic} was recreated, or is not the one that Redis was built "
                f"from. {remedy}"
            )
        if not extent.covers(self.cursors):
            raise NeedsRebuild(f"topic {extent.topic} has lost its latest events. {remedy}")


def read_place(store: Store, keys: Keys, topic: Topic, slot: str = "") -> Place | None:
    while stored := store.run([("HGET", keys.checkpoints, slot or topic)])[0]:
        checkpoint = Checkpoint.decode(stored)
        fence = Guard(keys.checkpoints, slot or topic, stored)
        epoch = EpochKeys(keys, topic, checkpoint.epoch)
        with suppress(Conflict):
            cursors = pairs(store.run([("HGETALL", epoch.cursors)], [fence])[0])
            return Place(checkpoint, fence, epoch, {int(p): int(at) for p, at in cursors.items()})
    return None


class Bookmark:
    """Any call may raise `Conflict` when another agent got there first: refresh again."""

    def __init__(
        self, store: Store, keys: Keys, topic: Topic, rules: Rules, slot: str = ""
    ) -> None:
        self._store = store
        self._keys = keys
        self._topic = topic
        self._slot = slot or topic
        self._fingerprint = fingerprint(topic, rules)
        self._place: Place | None = None

    @property
    def place(self) -> Place:
        assert self._place, "refresh comes first"
        return self._place

    def refresh(self) -> None:
        """Read the place. If the store may have lost events, stop all agents writing views."""
        server = self._store.identify()
        stored = read_place(self._store, self._keys, self._topic, self._slot)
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
            self._swap(stored.fence, held, stored.cursors)
        else:
            self._place = stored

    def review(self, extent: Extent, before: Place) -> None:
        """Check the place against the topic, whose extent was measured after `before` was read."""
        before.require_log(extent)
        extent.require_from(self.place.cursors)
        checkpoint = self.place.checkpoint
        if checkpoint.phase is Phase.ABSORBING:  # A live agent reads events before Kafka drops any.
            extent.require_fit()
        # Ends measured before writing stopped could miss an event that is already on air.
        if before.fence == self.place.fence and (
            checkpoint.barrier is None or checkpoint.log != extent.identity
        ):
            barrier = sorted(extent.ends.items())
            self._change(replace(checkpoint, log=extent.identity, barrier=barrier))

    def pass_barrier(self) -> None:
        checkpoint, cursors = self.place.checkpoint, self.place.cursors
        if (
            checkpoint.phase is Phase.ABSORBING
            and checkpoint.barrier is not None
            and all(cursors.get(partition, 0) >= end for partition, end in checkpoint.barrier)
        ):
            self._change(replace(checkpoint, phase=Phase.SETTLING))

    def go_live(self) -> None:
        shown = [listings.show(self._keys, name) for name in listings.FED_BY[self._topic]]
        self._change(replace(self.place.checkpoint, phase=Phase.LIVE), shown)

    def moved(self, partition: int, cursor: int) -> None:
        place = self.place
        cursors = {**place.cursors, partition: cursor}
        self._place = Place(place.checkpoint, place.fence, place.keys, cursors)

    def _went_back(self, stored: Place) -> bool:
        return (
            self._place is not None
            and self._place.keys == stored.keys
            and any(stored.cursors.get(p, 0) < at for p, at in self._place.cursors.items())
        )

    def _change(self, checkpoint: Checkpoint, also: Sequence[Command] = ()) -> None:
        self._swap(self.place.fence, checkpoint, self.place.cursors, also)

    def _swap(
        self, old: Guard, checkpoint: Checkpoint, cursors: Offsets, also: Sequence[Command] = ()
    ) -> None:
        fence = old._replace(value=checkpoint.encode())
        self._store.run([*also, ("HSET", *fence)], [old])
        keys = EpochKeys(self._keys, self._topic, checkpoint.epoch)
        self._place = Place(checkpoint, fence, keys, cursors)
