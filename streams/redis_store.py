"""The store on Redis: every call is one run of `transact.lua`."""

import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import hiredis
import redis

from roundcast.streams.redis_client import RedisServer
from roundcast.streams.store import Command, Conflict, Guard, Word

SCRIPT = Path(__file__).with_name("transact.lua").read_bytes()
SCRIPT_SHA = hashlib.sha1(SCRIPT, usedforsecurity=False).hexdigest()


class RedisStore:
    """One bare connection. A pool would hide a restart, and a retry could run a script twice."""

    def __init__(self, server: RedisServer) -> None:
        self._server = server
        self._lock = threading.RLock()
        self._identity: str | None = None
        pool = redis.ConnectionPool.from_url(server.url, protocol=2, **server.options())
        self._connection: Any = pool.make_connection()

    def run(self, commands: Sequence[Command], guards: Sequence[Guard] = ()) -> list[Any]:
        words: list[Word] = [0, len(guards)]
        for guard in guards:
            words += guard
        for command in commands:
            words.append(len(command))
            words += command
        with self._lock, self._server.explained():
            try:
                failed, *replies = self._call("EVALSHA", SCRIPT_SHA, *words)
            except redis.exceptions.NoScriptError:
                failed, *replies = self._call("EVAL", SCRIPT, *words)
        if failed:
            raise Conflict(guards[failed - 1])
        return list(replies)

    def get(self, key: str) -> bytes | None:
        """A plain `GET`, which a read-only user may run."""
        with self._lock, self._server.explained():
            view: bytes | None = self._call("GET", key)
        return view

    def info(self) -> dict[str, str]:
        with self._lock, self._server.explained():
            lines = self._call("INFO").decode().splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def identify(self) -> str:
        with self._lock:
            if self._identity is None:
                info = self.info()
                self._server.check(info)
                self._identity = info.get("run_id", "")
            return self._identity

    def close(self) -> None:
        with self._lock:
            self._connection.disconnect()

    def _call(self, *words: Word) -> Any:
        try:
            # redis-py would first pass each word through Python, a tenth of a replay's time.
            self._connection.send_packed_command([hiredis.pack_command(words)])  # type: ignore[arg-type]
            return self._connection.read_response()
        except (redis.ConnectionError, redis.TimeoutError, redis.ReadOnlyError):
            # After a failover the address may lead to another server.
            self._connection.disconnect()
            self._identity = None
            raise
