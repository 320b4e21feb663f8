"""Views read from Redis, with one subscription for all who watch."""

import asyncio
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

from roundcast.errors import RoundcastError, Unavailable
from roundcast.streams.store.contract import Ask, Command, FreshnessCheck, Notify
from roundcast.streams.store.redis.server import TIMEOUT_S, RedisServer
from roundcast.streams.store.watchers import Watchers

RETRY_S = 0.25


class RedisViews:
    """A message only says which key to read, as Redis's channels ignore the database number.

    Redis may have come back empty or old, so a view is given only once it is known to be fresh.
    """

    def __init__(self, server: RedisServer, status_key: str, check_fresh: FreshnessCheck) -> None:
        self._server = server
        self._status_key = status_key
        self._check_fresh = check_fresh
        # Two, so that a flood of polls cannot hold up those who watch.
        self._for_polls, self._for_watchers = server.async_client(), server.async_client()
        self._watchers = Watchers(partial(self._send, "SUBSCRIBE"), self._unsubscribe)
        self._outbox: asyncio.Queue[tuple[str, ...]] | None = None
        self._listener: asyncio.Task[None] | None = None
        self._changed: set[str] = set()
        self._maybe_stale: set[str] = set()
        self._news = asyncio.Event()

    async def get(self, key: str) -> bytes | None:
        with self._server.explained():
            if not await self._check_fresh(partial(_ask, self._for_polls), [key]):
                raise Unavailable(
                    "this view is being remade from the log, or is set aside: see /healthz"
                )
            view: Any = await self._for_polls.get(key)
        return None if view is None else bytes(view)

    def watch(self, key: str, notify: Notify) -> Callable[[], None]:
        self._listener = self._listener or asyncio.create_task(self._listen())
        return self._watchers.add(key, notify)

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        await self._for_polls.aclose()
        await self._for_watchers.aclose()

    def _unsubscribe(self, key: str) -> None:
        self._maybe_stale.discard(key)
        self._send("UNSUBSCRIBE", key)

    def _send(self, *command: str) -> None:
        if self._outbox is not None:
            self._outbox.put_nowait(command)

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
            self._watchers.tell(self._status_key, None)  # Changes are being missed.
            await asyncio.sleep(RETRY_S)

    async def _converse(self, connection: Any) -> None:
        outbox = self._outbox = asyncio.Queue()
        self._changed, self._maybe_stale = set(), set()
        # The status last, so that it is never told before the views that it speaks for.
        for key in sorted(self._watchers.watched(), key=lambda key: key == self._status_key):
            self._send("SUBSCRIBE", key)
        jobs = self._write(connection, outbox), self._hear(connection), self._keep_reading()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _write(self, connection: Any, outbox: asyncio.Queue[tuple[str, ...]]) -> None:
        while True:
            try:
                async with asyncio.timeout(TIMEOUT_S):
                    command = await outbox.get()
            except TimeoutError:  # Ask something, so that silence means a dead connection.
                command = ("PING",)
            await connection.send_command(*command)

    async def _hear(self, connection: Any) -> None:
        while True:
            match await connection.read_response(push_request=True):
                case [b"subscribe" | b"message" as kind, channel, _]:
                    key = channel.decode()
                    is_new = kind == b"subscribe" and key != self._status_key
                    (self._maybe_stale if is_new else self._changed).add(key)
                    self._news.set()

    async def _keep_reading(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(RETRY_S if self._maybe_stale else None):
                    await self._news.wait()
            self._news.clear()
            await self._read_changes()

    async def _read_changes(self) -> None:
        ask = partial(_ask, self._for_watchers)
        changed, self._changed = self._changed - self._maybe_stale, set()
        views = await self._read(changed)
        if asked := changed - {self._status_key}:
            # An absent view may have been wiped, and a read may have reached a new primary.
            present = [key for key in asked if views[key] is not None]
            self._maybe_stale |= asked - await self._check_fresh(ask, present)
        views = {key: view for key, view in views.items() if key not in self._maybe_stale}
        # After the status was read: if that says `live`, these will be found fresh and told first.
        if self._maybe_stale:
            fresh = await self._check_fresh(ask, [*self._maybe_stale])
            self._maybe_stale -= fresh
            views |= await self._read(fresh)
        for key in sorted(views, key=lambda key: key == self._status_key):
            self._watchers.tell(key, views[key])

    async def _read(self, keys: Collection[str]) -> dict[str, Any]:
        return dict(zip(keys, await self._for_watchers.mget([*keys]), strict=True)) if keys else {}


async def _ask(client: Any, commands: Sequence[Command]) -> list[Any]:
    pipeline = client.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command)
    return list(await pipeline.execute())


def follow_key(
    server: RedisServer, status_key: str, key: str, check_fresh: FreshnessCheck
) -> Iterator[bytes]:
    """One view and its changes, for a caller with no event loop of its own to offer."""
    versions: SimpleQueue[bytes] = SimpleQueue()
    finished, has_begun = threading.Event(), threading.Event()

    async def check_after_first(ask: Ask, keys: Collection[str]) -> set[str]:
        """The first version is given even if nothing is scoring."""
        return await check_fresh(ask, keys) if has_begun.is_set() else set(keys)

    def notify(view: bytes) -> None:
        has_begun.set()
        versions.put(view)

    async def watch() -> None:
        views = RedisViews(server, status_key, check_after_first)
        views.watch(key, notify)
        while not finished.is_set():
            await asyncio.sleep(RETRY_S)
        await views.close()

    threading.Thread(target=lambda: asyncio.run(watch()), daemon=True).start()
    try:
        while True:
            yield versions.get()
    finally:
        finished.set()
