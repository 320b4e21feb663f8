"""A table's name never changes its content. The store remembers each name's checksum."""

import orjson

from roundcast.streams import backlog
from roundcast.streams.backlog import Work
from roundcast.streams.bookmark import Place
from roundcast.streams.checkpoint import NeedsRebuild
from roundcast.streams.keys import Keys
from roundcast.streams.store import Command, Store, read_hash
from roundcast.streams.unit_head import invalidate
from roundcast.wp_tables.library import Library


def review_tables(store: Store, place: Place, tables: Library) -> None:
    """Refuse a table that has changed, and have the matches that waited for a new one scored."""
    register = place.keys.keys.tables
    known = read_hash(store, register)
    for name, checksum in tables.checksums().items():
        if name not in known:
            _refold_seasons_naming(store, place, name)
            store.run([("HSETNX", register, name, checksum)], [place.fence])
        elif known[name].decode() != checksum:
            raise NeedsRebuild(
                f"this worker's table {name} differs from the one that Redis was built with. Put "
                "the original back, or run `roundcast rebuild`, and then restart the worker"
            )


def _refold_seasons_naming(store: Store, place: Place, table: str) -> None:
    keys = place.keys.keys
    unsettled = read_hash(store, place.keys.backlog)  # Their match lists may be a moment behind.
    for season in read_hash(store, keys.units(place.keys.topic)):
        (matches,) = store.run([("GET", keys.view(f"{season}/matches"))])
        if season in unsettled or b'"table":' + orjson.dumps(table) in (matches or b""):
            waiting = ("HSET", place.keys.backlog, season, backlog.encode(0, Work.REFOLD))
            store.run([waiting, invalidate(place.keys, season)], [place.fence])


def register_tables(keys: Keys, tables: Library) -> list[Command]:
    return [("HSET", keys.tables, *pair) for pair in tables.checksums().items()]
