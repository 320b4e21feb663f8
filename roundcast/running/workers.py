"""Runs the agents: in this process, or each topic's in a process of its own."""

import os
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from roundcast import wiring
from roundcast.errors import RoundcastError
from roundcast.running.child import Child
from roundcast.running.process import give_way
from roundcast.settings import Settings
from roundcast.streams.heartbeat import Heartbeat
from roundcast.streams.keys import Keys
from roundcast.streams.log import Log
from roundcast.streams.scorer import Scorer
from roundcast.streams.store import Store
from roundcast.streams.topics import Topic
from roundcast.streams.worker import Worker


async def start_worker(settings: Settings, log: Log, store: Store, topic: Topic) -> Worker:
    """Raises whatever would keep it from scoring."""
    keys, rules = Keys(settings.namespace), wiring.load_rules(settings)
    scorer = Scorer(store, keys, topic, rules, settings.cache_mb * 2**20)
    worker = Worker(log, topic.within(settings.namespace), scorer)
    await worker.start()
    return worker


async def run_here(
    settings: Settings, topics: Sequence[Topic], open_store: Callable[[], Store]
) -> None:
    """Score until cancelled."""
    from roundcast.streams.agents import run_agents  # Only a process that scores loads Faust.

    if Topic.ROUNDS not in topics:
        give_way()
    async with AsyncExitStack() as stack:
        log = wiring.open_log(settings)
        stack.push_async_callback(log.close)
        workers = {}
        for topic in topics:
            store, own = (stack.enter_context(closing(open_store())) for _ in range(2))
            worker = await start_worker(settings, log, store, topic)
            workers[worker] = Heartbeat(own, Keys(settings.namespace), worker)
            stack.callback(_sign_off, workers[worker])
        await run_agents(workers)


@asynccontextmanager
async def run_apart(
    settings: Settings, topics: Iterable[Topic], holding: Sequence[int] = ()
) -> AsyncIterator[None]:
    """A pool's refold then shares no interpreter with live rounds, nor they with web clients."""
    environment = os.environ | settings.as_environment()
    async with AsyncExitStack() as stack:
        children = []
        for topic in topics:
            command = [sys.executable, "-P", "-m", "roundcast", "worker", "--topic", topic]
            child = Child(f"the {topic} worker", command, environment, holding)
            children.append(await stack.enter_async_context(child))
        try:
            yield
        finally:
            for child in children:
                child.stop()


def _sign_off(heartbeat: Heartbeat) -> None:
    with suppress(RoundcastError):
        heartbeat.sign_off()
