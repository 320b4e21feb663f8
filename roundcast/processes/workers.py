"""Each topic's agent in a process of its own."""

import os
import sys
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from roundcast.processes.child import Child
from roundcast.settings import Settings


@asynccontextmanager
async def run_apart(
    settings: Settings, topics: Iterable[str], holding: Sequence[int] = ()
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
