"""A small unit copied out of the store in one script, for a reader whom writers keep overtaking."""

import math

from roundcast.streams import listings
from roundcast.streams.bookmark import Place
from roundcast.streams.memory_store import MemoryStore
from roundcast.streams.store import Command, Store, pairs
from roundcast.streams.unit_head import Head

# More than this would hold the store for long enough to delay a live round.
MOST_VIEWS = 1000


def copy_unit(store: Store, place: Place, path: str) -> Store | None:
    """None if the unit is too large, or gained a view or a part just as it was being copied."""
    keys, head = place.keys.keys, Head(store, place, path)
    shown = keys.shown(path)
    if store.run([("HLEN", shown)])[0] > MOST_VIEWS:
        return None
    names = pairs(store.run([("HGETALL", shown)])[0]).keys()
    indexes = [head.key(part) for part in head.parts if part.startswith("index:")]
    hashes = [shown, *{head.key(part) for part in ("head", *head.parts)}.difference(indexes)]
    views = [keys.view(name) for name in names if " " not in name]
    fed = [keys.listing(name) for name in listings.FED_BY[place.keys.topic]]

    reads: list[Command] = [("HGETALL", key) for key in hashes]
    reads += [
        ("ZRANGEBYSCORE", key, -math.inf, math.inf, "WITHSCORES", "LIMIT", 0, 2**31)
        for key in indexes
    ]
    reads += [("GET", key) for key in views]
    reads += [("ZRANGEBYLEX", key, f"[{path}", f"({path}0", "LIMIT", 0, 2**31) for key in fed]
    replies = iter(store.run(reads, [place.fence]))

    writes: list[Command] = [("HSET", *place.fence)]
    writes += [("HSET", key, *next(replies)) for key in hashes]
    writes += [("ZADD", key, *reversed(next(replies))) for key in indexes]
    writes += [("SHOW", key, next(replies) or b"") for key in views]
    writes += [("ENLIST", key, *line.split(b" ", 1)) for key in fed for line in next(replies)]
    copy = MemoryStore()
    copy.run(writes)
    copied = Head(copy, place, path)
    return copy if copied.parts <= head.parts and set(copied.read_shown()) <= names else None
