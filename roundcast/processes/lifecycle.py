"""The life of a long-running command: quiet logs, an event loop, and a clean stop on a signal."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, NoReturn

# Python's defaults spend a third of a replay looking for cycles that events do not have. A live
# round waits for each collection, so the young ones are kept short, and a full one rare.
GC_THRESHOLDS = (15_000, 2, 500)
NICENESS = 10


def run_until_stopped(main: Coroutine[Any, Any, None]) -> NoReturn:
    """Run until it returns, or until Ctrl-C or SIGTERM, which let it unwind first."""
    prepare_process()

    async def run() -> None:
        task = asyncio.ensure_future(main)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) is not signal.SIG_IGN:
                loop.add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        with suppress(asyncio.CancelledError):
            await task

    loop = asyncio.new_event_loop()
    loop.run_until_complete(run())
    sys.stdout.flush()
    # A thread may be deep in a long fold. Nothing is lost with it, so do not wait.
    os._exit(0)


def give_way() -> None:
    """For slow work: when cores are scarce, live rounds go first."""
    os.nice(max(0, NICENESS - os.nice(0)))


def prepare_process() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    # These repeat themselves all through an outage, which the agent reports once. Faust logs for
    # our subclasses under their own modules' names.
    for library in ("aiokafka", "faust", "mode", "roundcast.streams.driver"):
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)


@asynccontextmanager
async def alongside(background: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run a task for as long as the block. If either fails, its own exception is raised."""
    try:
        async with asyncio.TaskGroup() as group:
            task = group.create_task(background)
            yield
            task.cancel()
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
