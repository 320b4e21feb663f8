"""A table's name never changes its content. The store remembers each name's checksum."""

import orjson

from roundcast.streams.state import NeedsRebuild, Position, Work, backlog, invalidate
from roundcast.streams.store import Command, Keys, Store, read_hash
from roundcast.wp_tables.library import Library


def review_tables(store: Store, position: Position, tables: Library) -> None:
    """Refuse a table that has changed, and have the matches that waited for a new one scored."""
    register = position.keys.keys.tables
    known = read_hash(store, register)
    for name, checksum in tables.checksums().items():
        if name not in known:
            _refold_seasons_naming(store, position, name)
            store.run([("HSETNX", register, name, checksum)], [position.guard])
        elif known[name].decode() != checksum:
            raise NeedsRebuild(
                f"this worker's table {name} differs from the one that Redis was built with. Put "
                "the original back, or run `roundcast rebuild`, and then restart the worker"
            )


def _refold_seasons_naming(store: Store, position: Position, table: str) -> None:
    keys = position.keys.keys
    unsettled = read_hash(store, position.keys.backlog)  # Their match lists may be a moment behind.
    for season in read_hash(store, keys.units(position.keys.topic)):
        (matches,) = store.run([("GET", keys.view(f"{season}/matches"))])
        if season in unsettled or b'"table":' + orjson.dumps(table) in (matches or b""):
            waiting = ("HSET", position.keys.backlog, season, backlog.encode(0, Work.REFOLD))
            store.run([waiting, invalidate(position.keys, season)], [position.guard])


def register_tables(keys: Keys, tables: Library) -> list[Command]:
    return [("HSET", keys.tables, *pair) for pair in tables.checksums().items()]
