"""One aggregate's part of the store, as of one version. Every read of it goes through it."""

from collections.abc import Sequence
from enum import StrEnum

from roundcast.streams.state import listings
from roundcast.streams.state.checkpoint import token
from roundcast.streams.state.position import Position
from roundcast.streams.store import (
    PAGE,
    Command,
    EpochKeys,
    Guard,
    Store,
    pairs,
    read_hash,
    scan_hash,
)

INDEX_PAGE = 4 * PAGE
VERSION = "version"
MIDWAY = b"+"
"""Ends the version of an aggregate whose write has more scripts to come."""


class FoldState(StrEnum):
    """How the aggregate's running state stands to its facts."""

    NONE = "none"
    """There is none, or a write of it was cut short. Fold the aggregate from nothing."""
    BEHIND = "behind"
    """It lacks the subjects in the aggregate's index of the unfolded."""
    STAGING = "staging"
    """It is being brought up to date in steps. Until then its views go to the `staged` hash."""
    CURRENT = "current"


class AggregateStore:
    """Raises `Conflict` as soon as another writer has touched the aggregate or the checkpoint."""

    def __init__(self, store: Store, position: Position, path: str) -> None:
        self.path = path
        self.keys = position.keys
        self.store = store
        self._checkpoint_guard = position.guard
        self._sizes: dict[tuple[str, str], int] = {}
        self.cached_bytes = 0
        fields = pairs(store.run([("HGETALL", self.key("head"))], [position.guard])[0])
        self.version = Guard(self.key("head"), VERSION, fields.get(VERSION, b""))
        self.state = FoldState(fields.get("state", b"none").decode())
        self.parts = {name.removeprefix("has ") for name in fields if name.startswith("has ")}
        """The hashes and indexes that exist. Reading any other needs no round trip."""
        self.cursors = {int(name): int(at) for name, at in fields.items() if name.isdecimal()}
        """By partition, the offset after the aggregate's last event."""
        self.partition = int(fields["partition"]) if "partition" in fields else None
        """That of its last event."""

    @property
    def guards(self) -> tuple[Guard, Guard]:
        return self._checkpoint_guard, self.version

    def key(self, part: str) -> str:
        return self.keys.of_aggregate(self.path, part)

    def read(self, command: Command) -> list[bytes]:
        reply: list[bytes] = self.store.run([command], self.guards)[0]
        return reply

    def read_fields(
        self, part: str, fields: Sequence[str], cached: bool = True
    ) -> Sequence[bytes | None]:
        if part not in self.parts:
            return [None] * len(fields)
        values = self.read(("HMGET", self.key(part), *fields))
        for field, value in zip(fields, values, strict=True) if cached else ():
            self.weigh(part, field, value)
        return values

    def read_hash(self, part: str, cached: bool = True) -> dict[str, bytes]:
        if part not in self.parts:
            return {}
        fields = read_hash(self.store, self.key(part), self.guards)
        for field, value in fields.items() if cached else ():
            self.weigh(part, field, value)
        return fields

    def read_names(self, part: str) -> list[str]:
        if (size := self.read_size(part)) > INDEX_PAGE:
            return [name for name, _ in scan_hash(self.store, self.key(part), self.guards)]
        return [name.decode() for name in self.read(("HKEYS", self.key(part)))] if size else []

    def read_size(self, part: str) -> int:
        if part not in self.parts:
            return 0
        size: int = self.store.run([("HLEN", self.key(part))], self.guards)[0]
        return size

    def read_index(self, part: str, count: int, low: float, high: float) -> dict[str, float]:
        found: dict[str, float] = {}
        query = ("ZRANGEBYSCORE", self.key(part), low, high, "WITHSCORES", "LIMIT")
        while part in self.parts and (wanted := min(count - len(found), INDEX_PAGE)):
            page = pairs(self.read((*query, len(found), wanted)))
            found |= {member: float(score) for member, score in page.items()}
            if len(page) < wanted:
                break
        return found

    def read_shown(self) -> list[str]:
        shown = self.keys.keys.shown(self.path)
        return list(read_hash(self.store, shown, self.guards))

    def read_entries(self, listing: str) -> dict[str, bytes]:
        found = listings.read(self.store, self.keys.keys, listing, self.path, self.guards)
        return {name: one for name, one in found.items() if f"{name}/".startswith(f"{self.path}/")}

    def weigh(self, part: str, field: str, value: bytes | None) -> None:
        """Note the stored size of something that is now in the cache."""
        size = len(value or b"") + len(field)
        self.cached_bytes += size - self._sizes.get((part, field), 0)
        self._sizes[part, field] = size


def invalidate(keys: EpochKeys, path: str) -> Command:
    """Have the aggregate folded from nothing by whoever touches it next."""
    return ("HSET", keys.of_aggregate(path, "head"), VERSION, token(), "state", FoldState.NONE)
