"""Writes to one aggregate, in as few bounded scripts as it takes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from roundcast.streams.log import Offsets
from roundcast.streams.state.aggregate_store import MIDWAY, AggregateStore, FoldState
from roundcast.streams.state.checkpoint import token
from roundcast.streams.store import PAGE, Command, Guard, Script, Word, pages

# One script holds Redis for a millisecond or two, which a live round may have to wait.
SCRIPT_BYTES = 256 * 1024
BYTES_PER_WORD = 64


class AggregateWriter:
    """Keeps `aggregate` in step with what it writes. After a failure, read the aggregate afresh."""

    def __init__(
        self, aggregate: AggregateStore, guards: Sequence[Guard], send: Callable[[Script], object]
    ) -> None:
        self.aggregate = aggregate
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
            self.aggregate.partition = partition
        self.add([("HSET", self.aggregate.key("head"), "state", state, *moved)])
        self.aggregate.state = state

    def put(
        self, part: str, fields: Iterable[tuple[str, bytes | None]], cached: bool = True
    ) -> None:
        """Set fields of one of the aggregate's hashes. None removes."""
        words: list[Word] = []
        removed = []
        size = 0
        for name, value in fields:
            if cached:
                self.aggregate.weigh(part, name, value)
            if value is None:
                removed.append(name)
                continue
            if size > SCRIPT_BYTES or len(words) >= 2 * PAGE:
                self._fill("HSET", part, words)
                words, size = [], 0
            words += (name, value)
            size += len(value)
        self._fill("HSET", part, words)
        self.add(("HDEL", self.aggregate.key(part), *page) for page in pages(removed))

    def index(self, part: str, scores: Mapping[str, float | None]) -> None:
        for page in pages([(score, one) for one, score in scores.items() if score is not None]):
            self._fill("ZADD", part, [word for pair in page for word in pair])
        removed = [member for member, score in scores.items() if score is None]
        if part in self.aggregate.parts:
            self.add(("ZREM", self.aggregate.key(part), *page) for page in pages(removed))

    def drop(self, parts: set[str]) -> None:
        for part in parts:
            self.add(
                [
                    ("UNLINK", self.aggregate.key(part)),
                    ("HDEL", self.aggregate.key("head"), f"has {part}"),
                ]
            )
        self.aggregate.parts -= parts

    def flush(self, is_last: bool) -> None:
        """Each script gives the aggregate a new version, before anything else."""
        expected = [*self.aggregate.guards, *self._guards]
        value = token().encode() + (b"" if is_last else MIDWAY)
        self.aggregate.version = self.aggregate.version._replace(value=value)
        self._send(Script([("HSET", *self.aggregate.version), *self._script], expected))
        self._script, self._size = [], 0

    def _fill(self, command: str, part: str, words: Sequence[Word]) -> None:
        if words:
            if part not in self.aggregate.parts:
                self.aggregate.parts.add(part)
                self.add([("HSET", self.aggregate.key("head"), f"has {part}", "")])
            self.add([(command, self.aggregate.key(part), *words)])


@contextmanager
def writing(aggregate: AggregateStore, guards: Sequence[Guard]) -> Iterator[AggregateWriter]:
    with aggregate.store.pipeline() as send:
        writer = AggregateWriter(aggregate, guards, send)
        yield writer
        writer.flush(is_last=True)
