"""A unit's version in the store. Every read and write of the unit goes through it."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import starmap

from roundcast.streams import listings
from roundcast.streams.bookmark import Place
from roundcast.streams.checkpoint import token
from roundcast.streams.keys import EpochKeys
from roundcast.streams.store import Command, Guard, Script, Store, pairs, read_hash

# One script holds Redis for a millisecond or two, which a live round may have to wait.
SCRIPT_BYTES = 256 * 1024
BYTES_PER_WORD = 64
VERSION = "version"
MIDWAY = b"+"
"""Ends the version of a unit whose write has more scripts to come."""


class State(StrEnum):
    """How the unit's running state stands to its facts."""

    NONE = "none"
    """There is none, or a write of it was cut short. Fold the unit from nothing."""
    BEHIND = "behind"
    """It lacks the subjects in the unit's `unfolded` hash."""
    CURRENT = "current"


class Head:
    """Raises `Conflict` as soon as another writer has touched the unit or the checkpoint."""

    def __init__(self, store: Store, place: Place, path: str) -> None:
        self.path = path
        self.keys = place.keys
        self._store = store
        self._fence = place.fence
        self._sizes: dict[tuple[str, str], int] = {}
        self.cached_bytes = 0
        fields = pairs(store.run([("HGETALL", self.key("head"))], [place.fence])[0])
        self.version = Guard(self.key("head"), VERSION, fields.get(VERSION, b""))
        self.state = State(fields.get("state", b"none").decode())
        self.parts = {name.removeprefix("has ") for name in fields if name.startswith("has ")}
        """The hashes and indexes that exist. Reading any other needs no round trip."""
        self.reached = {int(name): int(at) for name, at in fields.items() if name.isdecimal()}
        """By partition, the offset after the unit's last event."""

    @property
    def _guards(self) -> tuple[Guard, Guard]:
        return self._fence, self.version

    def key(self, part: str) -> str:
        return self.keys.of_unit(self.path, part)

    def read(self, command: Command) -> list[bytes]:
        reply: list[bytes] = self._store.run([command], self._guards)[0]
        return reply

    def read_fields(self, part: str, fields: Sequence[str]) -> Sequence[bytes | None]:
        if part not in self.parts:
            return [None] * len(fields)
        values = self.read(("HMGET", self.key(part), *fields))
        for field, value in zip(fields, values, strict=True):
            self.weigh(part, field, value)
        return values

    def read_hash(self, part: str, cached: bool = True) -> dict[str, bytes]:
        if part not in self.parts:
            return {}
        fields = read_hash(self._store, self.key(part), self._guards)
        for field, value in fields.items() if cached else ():
            self.weigh(part, field, value)
        return fields

    def read_index(self, part: str, count: int, low: float, high: float) -> dict[str, float]:
        if part not in self.parts:
            return {}
        query = ("ZRANGEBYSCORE", self.key(part), low, high, "WITHSCORES", "LIMIT", 0, count)
        return {member: float(score) for member, score in pairs(self.read(query)).items()}

    def read_shown(self) -> list[str]:
        shown = self.keys.keys.shown(self.path)
        return list(read_hash(self._store, shown, self._guards))

    def read_entries(self, listing: str) -> dict[str, bytes]:
        found = listings.read(self._store, self.keys.keys, listing, self.path, self._guards)
        return {name: one for name, one in found.items() if f"{name}/".startswith(f"{self.path}/")}

    def weigh(self, part: str, field: str, value: bytes | None) -> None:
        """Note the stored size of something that is now in the cache."""
        size = len(value or b"") + len(field)
        self.cached_bytes += size - self._sizes.get((part, field), 0)
        self._sizes[part, field] = size

    def write(self, commands: Iterable[Command], guards: Sequence[Guard]) -> None:
        """In as few bounded scripts as it takes. Each takes a new version, before anything else."""

        def versioned(script: list[Command], is_last: bool) -> Script:
            expected = [*self._guards, *guards]
            value = token().encode() + (b"" if is_last else MIDWAY)
            self.version = self.version._replace(value=value)
            return Script([("HSET", *self.version), *script], expected)

        self._store.run_each(starmap(versioned, _scripts(commands)))


def invalidate(keys: EpochKeys, path: str) -> Command:
    """Have the unit folded from nothing by whoever touches it next."""
    return ("HSET", keys.of_unit(path, "head"), VERSION, token(), "state", State.NONE)


def _scripts(commands: Iterable[Command]) -> Iterator[tuple[list[Command], bool]]:
    script: list[Command] = []
    size = 0
    for command in commands:
        if size > SCRIPT_BYTES:
            yield script, False
            script, size = [], 0
        script.append(command)
        size += sum([len(word) for word in command if type(word) is bytes])
        size += BYTES_PER_WORD * len(command)
    yield script, True
