"""The Faust app: one agent a topic, with timers for its heartbeat and for watching the log."""

import asyncio
import gc
import tempfile
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any, Self

import faust

from roundcast.errors import RoundcastError
from roundcast.streams.heartbeat import Heartbeat
from roundcast.streams.log import Batch
from roundcast.streams.worker import Worker

BEAT_S = 1.0
BEAT_WHILE_STARTING_S = 0.1
STARTING_BEATS = 100


class LogChannel(faust.Channel[list[Batch]]):
    """A topic of either log as a Faust channel. Each value is one whole fetch, pulled on demand.

    Faust's own consumer would not do. It acknowledges an event whose handler raised, resumes from
    Kafka's offsets and not from our cursors, reads aborted transactions, and works event by event.
    """

    def __init__(self, app: faust.App, worker: Worker) -> None:
        super().__init__(app, is_iterator=True)
        self.fetches = worker.fetches()

    def clone(self, **_options: Any) -> Self:
        return self

    async def __anext__(self) -> Any:
        return await anext(self.fetches)


class _App(faust.App):
    """Only agents and timers: state lives in Redis, and the web server is a process apart."""

    class BootStrategy(faust.app.BootStrategy):
        enable_kafka = False
        enable_web = False

    async def _wait_for_table_recovery_completed(self) -> bool:
        return False


async def run_agents(workers: Mapping[Worker, Heartbeat]) -> None:
    """Score until cancelled. A bug ends this with its exception, where Faust would skip on."""
    loop = asyncio.get_running_loop()
    crashed: asyncio.Future[None] = loop.create_future()
    with tempfile.TemporaryDirectory(prefix="roundcast-") as scratch:
        app = _App("roundcast", datadir=scratch, loop=loop)
        for worker, heartbeat in workers.items():
            _add_agent(app, worker, crashed)
            _add_timers(app, worker, heartbeat, crashed)
        try:
            await app.start()
            gc.freeze()  # Every full collection would otherwise walk the libraries' objects.
            await crashed
        finally:
            await app.stop()


def _add_agent(app: faust.App, worker: Worker, crashed: asyncio.Future[None]) -> None:
    channel = LogChannel(app, worker)

    @app.agent(channel, name=worker.scorer.topic)
    async def score(fetches: faust.StreamT[list[Batch]]) -> None:
        async with _fatal(crashed), aclosing(channel.fetches):
            async for batches in fetches:
                await worker.handle(batches)


def _add_timers(
    app: faust.App, worker: Worker, heartbeat: Heartbeat, crashed: asyncio.Future[None]
) -> None:
    """The timers keep quiet about an outage, as the agent reports it."""

    async def announce() -> None:
        for _ in range(STARTING_BEATS):
            if await beat():
                return
            await asyncio.sleep(BEAT_WHILE_STARTING_S)

    async def beat() -> bool:
        async with _fatal(crashed):
            with suppress(RoundcastError):
                return await asyncio.to_thread(heartbeat.beat)
        return False

    async def survey() -> None:
        async with _fatal(crashed):
            with suppress(RoundcastError):
                await worker.measure()

    app.task(announce)
    app.timer(BEAT_S)(beat)
    app.timer(BEAT_S)(survey)


@asynccontextmanager
async def _fatal(crashed: asyncio.Future[None]) -> AsyncIterator[None]:
    try:
        yield
    except Exception as bug:
        if not crashed.done():
            crashed.set_exception(bug)
