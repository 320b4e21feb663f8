"""All agents must score with the same tables. The store remembers each name's checksum."""

from collections.abc import Iterator

import orjson

from roundcast.models.core.topics import Topic
from roundcast.models.projections import first_view
from roundcast.streams.state import NeedsRebuild, Position, Work, backlog, invalidate, unsummarised
from roundcast.streams.store import Command, Guard, Keys, Store, read_hash
from roundcast.wp_tables.library import Library
from roundcast.wp_tables.table_file import AnyTable

# Stands for a new table's checksum until the matches that waited for it are in the backlog.
ARRIVING = b"arriving"


class TableRegister(Library):
    """An agent's tables, as its folds see them. It notes the names that they ask for in vain."""

    def __init__(self, store: Store, keys: Keys, tables: Library) -> None:
        super().__init__()
        self._store, self._keys, self._own = store, keys, tables
        self._missed: set[str] = set()
        self._in_use: dict[str, bool] = {}

    def find(self, name: str) -> AnyTable | None:
        table = self._own.find(name)
        if table is None:
            self._missed.add(name)
        return table

    def take_guards(self) -> list[Guard]:
        """A match may be shown without its table only while no agent has that table."""
        missed, self._missed = self._missed, set()
        return [Guard(self._keys.tables, name, b"") for name in missed]

    def lacking(self, name: str) -> NeedsRebuild:
        self._in_use[name] = True
        return NeedsRebuild(
            f"this worker lacks table {name}, which is in use, so it writes nothing. Put the table "
            "in its --tables folder, or run `roundcast rebuild` to do without"
        )

    def require_agreement(self) -> dict[str, str]:
        """Refuse a table that differs, or one in use that is absent. Gives those that are new."""
        own = self._own.checksums()
        for name, checksum in read_hash(self._store, self._keys.tables).items():
            if name not in own:
                if name not in self._in_use:
                    self._in_use[name] = any(self._aggregates_naming(name))
                if self._in_use[name]:
                    raise self.lacking(name)
            elif checksum != ARRIVING and checksum.decode() != own.pop(name):
                raise NeedsRebuild(
                    f"this worker's table {name} differs from the one that Redis was built with. "
                    "Put the original back, or run `roundcast rebuild`, and then restart the worker"
                )
        return own

    def review(self, position: Position) -> None:
        """Also have the matches and bouts that waited for a new table scored."""
        store, register = self._store, self._keys.tables
        for name, checksum in self.require_agreement().items():
            store.run([("HSETNX", register, name, ARRIVING)], [position.guard])
            # The lists of these aggregates may be a moment behind.
            aggregates = [*read_hash(store, position.keys.backlog)]
            aggregates += [season for season, _ in unsummarised(store, position)]
            for aggregate in [*aggregates, *self._aggregates_naming(name)]:
                waiting = ("HSET", position.keys.backlog, aggregate, backlog.encode(0, Work.REFOLD))
                store.run([waiting, invalidate(position.keys, aggregate)], [position.guard])
            arriving = Guard(register, name, ARRIVING)
            store.run([("HSET", register, name, checksum)], [position.guard, arriving])

    def _aggregates_naming(self, table: str) -> Iterator[str]:
        for aggregate in read_hash(self._store, self._keys.aggregates(Topic.ROUNDS)):
            (summaries,) = self._store.run([("GET", self._keys.view(first_view(aggregate)))])
            if b'"table":' + orjson.dumps(table) in (summaries or b""):
                yield aggregate


def register_tables(keys: Keys, tables: Library) -> list[Command]:
    """In place of all that were known."""
    known = [("HSET", keys.tables, *pair) for pair in tables.checksums().items()]
    return [("UNLINK", keys.tables), *known]
