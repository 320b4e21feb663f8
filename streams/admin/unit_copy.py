"""A small unit copied out of the store in one script, for a reader whom writers keep overtaking."""

import math

from roundcast.models import projections
from roundcast.streams.state import Position, UnitStore
from roundcast.streams.store import Command, Store, pairs
from roundcast.streams.store.memory import MemoryStore

# More than this would hold the store for long enough to delay a live round.
MOST_VIEWS = 1000


def copy_unit(store: Store, position: Position, path: str) -> Store | None:
    """None if the unit is too large, or gained a view or a part just as it was being copied."""
    keys, unit_store = position.keys.keys, UnitStore(store, position, path)
    shown = keys.shown(path)
    if store.run([("HLEN", shown)])[0] > MOST_VIEWS:
        return None
    names = pairs(store.run([("HGETALL", shown)])[0]).keys()
    indexes = [unit_store.key(part) for part in unit_store.parts if part.startswith("index:")]
    hashes = [
        shown,
        *{unit_store.key(part) for part in ("head", *unit_store.parts)}.difference(indexes),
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
    copied = UnitStore(copy, position, path)
    return copy if copied.parts <= unit_store.parts and set(copied.read_shown()) <= names else None
