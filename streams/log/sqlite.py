"""The embedded log: one append-only SQLite table, which any process may write or tail."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from roundcast.errors import Misconfigured, Unavailable
from roundcast.streams.log.contract import Batch, Message, Offsets, Reader, Record, Watermarks

FORMAT_VERSION = 1
BATCH_RECORDS = 4000
POLL_S = 0.01
LOCK_TIMEOUT_S = 30

SCHEMA = (
    "CREATE TABLE log (identity TEXT NOT NULL)",
    "INSERT INTO log VALUES (lower(hex(randomblob(16))))",
    "CREATE TABLE records (topic TEXT NOT NULL, position INTEGER NOT NULL,"
    " appended_ms INTEGER NOT NULL, value BLOB, PRIMARY KEY (topic, position))",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
LAST = "SELECT position, appended_ms FROM records WHERE topic = ? ORDER BY position DESC LIMIT 1"
AFTER = (
    "SELECT appended_ms, 0, position, value FROM records"
    " WHERE topic = ? AND position >= ? ORDER BY position LIMIT ?"
)


class SqliteLog:
    """Each topic has one partition, number 0."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._writer: sqlite3.Connection | None = None
        # One thread, so that a write whose caller has gone away still ends before the next begins.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="log")

    async def prepare(self, topic: str) -> None:
        await self.append([])

    async def append(self, messages: Sequence[Message]) -> None:
        await asyncio.wrap_future(self._thread.submit(self._append, messages))

    async def inspect(self, topic: str) -> Watermarks:
        with _explained(self._file), closing(self._connect()) as database:
            (identity,) = database.execute("SELECT identity FROM log").fetchone()
            return Watermarks(topic, identity, {0: _end(database, topic)})

    @asynccontextmanager
    async def reader(self, topic: str) -> AsyncIterator[Reader]:
        with _explained(self._file):
            database = self._connect()
        with closing(database):
            yield _Tail(self._file, database, topic)

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._close))

    def _close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _append(self, messages: Sequence[Message]) -> None:
        with _explained(self._file):
            database = self._writer = self._writer or self._connect(create=True)
            with database:
                database.execute("BEGIN IMMEDIATE")
                for topic, run in groupby(messages, attrgetter("topic")):
                    last, last_ms = database.execute(LAST, (topic,)).fetchone() or (-1, 0)
                    # Append time breaks ties between revisions, so it must not follow a clock back.
                    now_ms = max(last_ms, time.time_ns() // 1_000_000)
                    rows = ((topic, at, now_ms, m.value) for at, m in enumerate(run, last + 1))
                    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", rows)

    def _connect(self, create: bool = False) -> sqlite3.Connection:
        if create:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        elif not self._file.exists():
            raise Unavailable(
                f"there is no log in {self._file.parent}: name its folder with --data, "
                "or Kafka with --kafka. Commands that score files take --from"
            )
        database = sqlite3.connect(self._file, timeout=LOCK_TIMEOUT_S, isolation_level=None)
        try:
            database.execute("PRAGMA synchronous = FULL")
            version = _version(database) or _create(database)
            if version != FORMAT_VERSION:
                raise Misconfigured(f"{self._file} has format {version}: upgrade Roundcast")
        except BaseException:
            database.close()
            raise
        return database


class _Tail:
    def __init__(self, file: Path, database: sqlite3.Connection, topic: str) -> None:
        self._file = file
        self._database = database
        self._topic = topic

    async def fetch(self, cursors: Offsets, timeout_s: float) -> list[Batch]:
        start = cursors.get(0, 0)
        query = (self._topic, start, BATCH_RECORDS)
        deadline = time.monotonic() + timeout_s
        with _explained(self._file):
            while not (rows := self._database.execute(AFTER, query).fetchall()):
                if (left_s := deadline - time.monotonic()) <= 0:
                    return []
                await asyncio.sleep(min(POLL_S, left_s))
            log_end = _end(self._database, self._topic)
        records = list(map(Record._make, rows))
        return [Batch(0, start, records[-1].offset + 1, log_end, records)]


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _create(database: sqlite3.Connection) -> int:
    database.execute("PRAGMA journal_mode = WAL")
    with database:
        database.execute("BEGIN IMMEDIATE")
        if not _version(database):  # Another process may have got here first.
            for statement in SCHEMA:
                database.execute(statement)
    return _version(database)


def _end(database: sqlite3.Connection, topic: str) -> int:
    last = database.execute(LAST, (topic,)).fetchone()
    return last[0] + 1 if last else 0


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        raise Unavailable(f"the log {file} cannot be used: {error}") from None
    except sqlite3.DatabaseError as error:
        raise Misconfigured(f"the log {file} is damaged: {error}") from None
