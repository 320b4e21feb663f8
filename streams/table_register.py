"""A table's name never changes its content. The store remembers each name's checksum."""

from roundcast.streams.checkpoint import NeedsRebuild
from roundcast.streams.keys import Keys
from roundcast.streams.store import Command, Store
from roundcast.wp_tables.library import Library


def check_tables(store: Store, keys: Keys, tables: Library) -> None:
    for name, checksum in tables.checksums().items():
        _, known = store.run([("HSETNX", keys.tables, name, checksum), ("HGET", keys.tables, name)])
        if known.decode() != checksum:
            raise NeedsRebuild(
                f"table {name} differs from the one that Redis was built with. Put the original "
                "back and give the new one a new name, or run `roundcast rebuild`"
            )


def register_tables(keys: Keys, tables: Library) -> list[Command]:
    return [("HSET", keys.tables, *pair) for pair in tables.checksums().items()]
