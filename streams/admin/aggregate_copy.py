"""A small aggregate copied out in one script, for a reader whom writers keep overtaking."""

import math

from roundcast.models import projections
from roundcast.streams.state import AggregateStore, Position
from roundcast.streams.store import Command, Store, pairs
from roundcast.streams.store.memory import MemoryStore

# More than this would hold the store for long enough to delay a live round.
MOST_VIEWS = 1000


def copy_aggregate(store: Store, position: Position, path: str) -> Store | None:
    """None if it is too large, or gained a view or a part just as it was being copied."""
    keys, aggregate_store = position.keys.keys, AggregateStore(store, position, path)
    shown = keys.shown(path)
    if store.run([("HLEN", shown)])[0] > MOST_VIEWS:
        return None
    names = pairs(store.run([("HGETALL", shown)])[0]).keys()
    indexes = [
        aggregate_store.key(part) for part in aggregate_store.parts if part.startswith("index:")
    ]
    hashes = [
        shown,
        *{aggregate_store.key(part) for part in ("head", *aggregate_store.parts)}.difference(
            indexes
        ),
    ]
    views = [keys.view(name) for name in names if " " not in name]
    fed = [keys.listing(name) for name in projections.listings(position.keys.topic)]

    reads: list[Command] = [("HGETALL", key) for key in hashes]
    reads += [
        ("ZRANGEBYSCORE", key, -math.inf, math.inf, "WITHSCORES", "LIMIT", 0, 2**31)
        for key in indexes
    ]
    reads += [("GET", key) for key in views]
    reads += [("ZRANGEBYLEX", key, f"[{path}", f"({path}0", "LIMIT", 0, 2**31) for key in fed]
    replies = iter(store.run(reads, [position.guard]))

    writes: list[Command] = [("HSET", *position.guard)]
    writes += [("HSET", key, *next(replies)) for key in hashes]
    writes += [("ZADD", key, *reversed(next(replies))) for key in indexes]
    writes += [("SHOW", key, next(replies) or b"") for key in views]
    writes += [("ENLIST", key, *line.split(b" ", 1)) for key in fed for line in next(replies)]
    copy = MemoryStore()
    copy.run(writes)
    copied = AggregateStore(copy, position, path)
    return (
        copy
        if copied.parts <= aggregate_store.parts and set(copied.read_shown()) <= names
        else None
    )
