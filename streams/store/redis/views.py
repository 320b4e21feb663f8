"""Views read from Redis, with one subscription for all who watch."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

import orjson

from roundcast.errors import RoundcastError
from roundcast.streams.store.contract import Notify
from roundcast.streams.store.keys import Keys
from roundcast.streams.store.redis.server import TIMEOUT_S, RedisServer
from roundcast.streams.store.watchers import Watchers

RECONNECT_S = 0.25


class RedisViews:
    """RESP3 lets a subscribed connection `GET`, so a snapshot arrives in order with the changes."""

    def __init__(self, server: RedisServer, status_key: str) -> None:
        self._server = server
        self._status_key = status_key
        self._client = server.async_client()
        self._watchers = Watchers(self._subscribe, self._unsubscribe)
        self._outbox: asyncio.Queue[tuple[str, str]] | None = None
        self._listener: asyncio.Task[None] | None = None

    async def get(self, key: str) -> bytes | None:
        with self._server.explained():
            view: Any = await self._client.get(key)
        return None if view is None else bytes(view)

    def watch(self, key: str, notify: Notify) -> Callable[[], None]:
        self._listener = self._listener or asyncio.create_task(self._listen())
        return self._watchers.add(key, notify)

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        await self._client.aclose()

    def _subscribe(self, key: str) -> None:
        self._send("SUBSCRIBE", key)
        if not self._watchers.has_seen(key):
            self._send("GET", key)

    def _unsubscribe(self, key: str) -> None:
        if key != self._status_key:
            self._send("UNSUBSCRIBE", key)

    def _send(self, command: str, key: str) -> None:
        if self._outbox is not None:
            self._outbox.put_nowait((command, key))

    async def _listen(self) -> None:
        while True:
            connection = self._server.async_connection()
            try:
                with suppress(RoundcastError), self._server.explained():
                    await connection.connect()
                    await self._converse(connection)
            finally:
                self._outbox = None
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RECONNECT_S)

    async def _converse(self, connection: Any) -> None:
        outbox = self._outbox = asyncio.Queue()
        asked: deque[str] = deque()
        self._send("SUBSCRIBE", self._status_key)
        for key in self._watchers.watched():
            self._subscribe(key)
        tasks = [
            asyncio.create_task(self._write(connection, outbox, asked)),
            asyncio.create_task(self._read(connection, asked)),
        ]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _write(
        self, connection: Any, outbox: asyncio.Queue[tuple[str, str]], asked: deque[str]
    ) -> None:
        while True:
            try:
                async with asyncio.timeout(TIMEOUT_S):
                    command, key = await outbox.get()
            except TimeoutError:  # Ask something, so that silence means a dead connection.
                command, key = "GET", self._status_key
            if command == "GET":
                asked.append(key)
            await connection.send_command(command, key)

    async def _read(self, connection: Any, asked: deque[str]) -> None:
        # Redis may have come back empty or old. Keep the last good views until it is current.
        missed = [key for key in self._watchers.watched() if self._watchers.has_seen(key)]
        while True:
            match await connection.read_response(push_request=True):
                case [b"message", channel, view]:
                    self._watchers.tell(channel.decode(), view)
                    if missed and self._says_current(channel.decode(), view):
                        while missed:
                            self._send("GET", missed.pop())
                case bytes() | None as view:
                    self._watchers.tell(asked.popleft(), view)

    def _says_current(self, key: str, view: bytes) -> bool:
        return key == self._status_key and orjson.loads(view)["state"] != "rebuilding"


def follow_key(server: RedisServer, keys: Keys, path: str) -> Iterator[bytes]:
    """One view and its changes, for a caller with no event loop of its own to offer."""
    versions: SimpleQueue[bytes] = SimpleQueue()
    finished = threading.Event()

    async def watch() -> None:
        views = RedisViews(server, keys.view("status"))
        views.watch(keys.view(path), versions.put)
        while not finished.is_set():
            await asyncio.sleep(RECONNECT_S)
        await views.close()

    threading.Thread(target=lambda: asyncio.run(watch()), daemon=True).start()
    try:
        while True:
            yield versions.get()
    finally:
        finished.set()
