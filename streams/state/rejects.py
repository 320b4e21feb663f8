"""Each topic's rejects: how many there have been, and only the latest of them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from operator import itemgetter

import orjson

from roundcast.models.core.topics import Topic
from roundcast.models.service_views import REJECTS, REJECTS_SHOWN, Reject
from roundcast.streams.state.checkpoint import NeedsRebuild
from roundcast.streams.state.position import Position, read_position
from roundcast.streams.store import Conflict, Guard, Keys, Store


@dataclass(frozen=True)
class RejectLog:
    count: int = 0
    latest: list[Reject] = field(default_factory=list)
    through: dict[str, int] = field(default_factory=dict)
    """By partition, the last offset that is counted, so that a batch can be redone."""

    def plus(self, rejects: Iterable[Reject]) -> "RejectLog":
        """Each partition's must come in order."""
        new = [r for r in rejects if r["offset"] > self.through.get(str(r["partition"]), -1)]
        through = self.through | {str(r["partition"]): r["offset"] for r in new}
        return RejectLog(self.count + len(new), _newest([*self.latest, *new]), through)


def read_rejects(store: Store, position: Position) -> tuple[RejectLog, Guard]:
    """And a guard that holds until they change."""
    (stored,) = store.run([("HGET", position.keys.rejects, "log")], [position.guard])
    guard = Guard(position.keys.rejects, "log", stored or b"")
    return RejectLog(**orjson.loads(stored or "{}")), guard


def add_rejects(
    store: Store, position: Position, rejects: Sequence[Reject], at_cursor: Guard
) -> None:
    known, unchanged = read_rejects(store, position)
    added = ("HSET", unchanged.key, unchanged.field, orjson.dumps(known.plus(rejects)))
    store.run([added], [position.guard, at_cursor, unchanged])


def rejects_view(store: Store, keys: Keys) -> tuple[bytes, list[Guard]]:
    """Of both topics, and guards that hold while it is right."""
    logs, guards = [], []
    for topic in Topic:
        with suppress(NeedsRebuild):  # Another release's, which is shown once it is rebuilt.
            if position := read_position(store, keys, topic):
                known, unchanged = read_rejects(store, position)
                logs.append(known)
                guards += [position.guard, unchanged]
            else:
                guards.append(Guard(keys.checkpoints, topic, b""))
    latest = _newest(reject for known in logs for reject in known.latest)
    return orjson.dumps({"count": sum(known.count for known in logs), "rejects": latest}), guards


def show_rejects(store: Store, keys: Keys) -> None:
    while True:
        with suppress(Conflict):
            view, guards = rejects_view(store, keys)
            store.run([("SHOW", keys.view(REJECTS.path), view)], guards)
            return


def _newest(rejects: Iterable[Reject]) -> list[Reject]:
    order = itemgetter("at", "topic", "partition", "offset")
    return sorted(rejects, key=order, reverse=True)[:REJECTS_SHOWN]
