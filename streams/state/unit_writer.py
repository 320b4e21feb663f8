"""Writes to one unit, in as few bounded scripts as it takes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from roundcast.streams.log import Offsets
from roundcast.streams.state.checkpoint import token
from roundcast.streams.state.unit_store import MIDWAY, FoldState, UnitStore
from roundcast.streams.store import PAGE, Command, Guard, Script, Word, pages

# One script holds Redis for a millisecond or two, which a live round may have to wait.
SCRIPT_BYTES = 256 * 1024
BYTES_PER_WORD = 64


class UnitWriter:
    """Keeps `unit` in step with what it writes. After a failure, read the unit afresh."""

    def __init__(
        self, unit: UnitStore, guards: Sequence[Guard], send: Callable[[Script], object]
    ) -> None:
        self.unit = unit
        self._guards = guards
        self._send = send
        self._script: list[Command] = []
        self._size = 0

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            if self._size > SCRIPT_BYTES:
                self.flush(is_last=False)
            self._script.append(command)
            self._size += sum([len(word) for word in command if type(word) is bytes])
            self._size += BYTES_PER_WORD * len(command)

    def mark(self, state: FoldState, cursors: Offsets | None = None) -> None:
        moved: list[Word] = []
        for partition, cursor in (cursors or {}).items():
            moved += (partition, cursor, "partition", partition)
            self.unit.partition = partition
        self.add([("HSET", self.unit.key("head"), "state", state, *moved)])
        self.unit.state = state

    def put(
        self, part: str, fields: Iterable[tuple[str, bytes | None]], cached: bool = True
    ) -> None:
        """Set fields of one of the unit's hashes. None removes."""
        words: list[Word] = []
        removed = []
        size = 0
        for name, value in fields:
            if cached:
                self.unit.weigh(part, name, value)
            if value is None:
                removed.append(name)
                continue
            if size > SCRIPT_BYTES or len(words) >= 2 * PAGE:
                self._fill("HSET", part, words)
                words, size = [], 0
            words += (name, value)
            size += len(value)
        self._fill("HSET", part, words)
        self.add(("HDEL", self.unit.key(part), *page) for page in pages(removed))

    def index(self, part: str, scores: Mapping[str, float | None]) -> None:
        for page in pages([(score, one) for one, score in scores.items() if score is not None]):
            self._fill("ZADD", part, [word for pair in page for word in pair])
        removed = [member for member, score in scores.items() if score is None]
        if part in self.unit.parts:
            self.add(("ZREM", self.unit.key(part), *page) for page in pages(removed))

    def drop(self, parts: set[str]) -> None:
        for part in parts:
            self.add(
                [("UNLINK", self.unit.key(part)), ("HDEL", self.unit.key("head"), f"has {part}")]
            )
        self.unit.parts -= parts

    def flush(self, is_last: bool) -> None:
        """Each script gives the unit a new version, before anything else."""
        expected = [*self.unit.guards, *self._guards]
        value = token().encode() + (b"" if is_last else MIDWAY)
        self.unit.version = self.unit.version._replace(value=value)
        self._send(Script([("HSET", *self.unit.version), *self._script], expected))
        self._script, self._size = [], 0

    def _fill(self, command: str, part: str, words: Sequence[Word]) -> None:
        if words:
            if part not in self.unit.parts:
                self.unit.parts.add(part)
                self.add([("HSET", self.unit.key("head"), f"has {part}", "")])
            self.add([(command, self.unit.key(part), *words)])


@contextmanager
def writing(unit: UnitStore, guards: Sequence[Guard]) -> Iterator[UnitWriter]:
    with unit.store.pipeline() as send:
        writer = UnitWriter(unit, guards, send)
        yield writer
        writer.flush(is_last=True)
