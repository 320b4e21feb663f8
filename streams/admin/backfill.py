"""Appends a large import no faster than it is scored, so that no live round queues behind it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

from roundcast.errors import RoundcastError
from roundcast.models.core.activity import PLAYED_MS
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.streams.log import Log, append_events
from roundcast.streams.state import read_position
from roundcast.streams.store import Keys, Store

# The most that a live round finds ahead of it.
WINDOW_EVENTS = 100
POLL_S = 0.005
# The log takes events with the agents or Redis down, so after either wait the rest goes at once.
PATIENCE_S = 1
# Any slower, and an old match would seem to be played now, and take the air.
LONGEST_S = PLAYED_MS / 1000 / 2


async def append_paced(log: Log, store: Store, keys: Keys, events: Sequence[Event]) -> None:
    """A log that takes a request whole or not at all is given it whole."""
    sent, awaited, deadline = 0, 0, time.monotonic() + LONGEST_S
    is_paced = not log.is_atomic and len(events) > WINDOW_EVENTS
    while is_paced and sent < len(events) and time.monotonic() < deadline:
        read = await _wait_until_read(store, keys, awaited)
        if read is None:
            break
        window = events[sent : sent + WINDOW_EVENTS]
        await append_events(log, keys.namespace, window)
        sent += len(window)
        awaited = read + sum(projection_of(event.unit).topic is Topic.ROUNDS for event in window)
    await append_events(log, keys.namespace, events[sent:])


async def _wait_until_read(store: Store, keys: Keys, awaited: int) -> int | None:
    """How many records of the rounds' topic the agents have read. None if not enough in time."""
    with suppress(RoundcastError, TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            while position := await asyncio.to_thread(read_position, store, keys, Topic.ROUNDS):
                if (read := sum(position.cursors.values())) >= awaited:
                    return read
                await asyncio.sleep(POLL_S)
    return None
