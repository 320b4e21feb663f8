"""Appends a large import no faster than it is scored, so that no live round queues behind it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from roundcast.errors import RoundcastError
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.streams.log import Log, append_events
from roundcast.streams.state import read_position
from roundcast.streams.store import Keys, Store

# The most that a live round finds ahead of it.
WINDOW_EVENTS = 500
POLL_S = 0.005
# The log takes events with the agents or Redis down, so after this long the rest goes at once.
PATIENCE_S = 1


async def append_paced(log: Log, store: Store, keys: Keys, events: Sequence[Event]) -> None:
    """A log that takes a request whole or not at all is given it whole."""
    sent = 0
    while not log.is_atomic and len(events) - sent > WINDOW_EVENTS:
        before = await _read_so_far(store, keys)
        if before is None:
            break
        window = events[sent : sent + WINDOW_EVENTS]
        await append_events(log, keys.namespace, window)
        sent += len(window)
        rounds = sum(projection_of(event.unit).topic is Topic.ROUNDS for event in window)
        if not await _is_reached(store, keys, before + rounds):
            break
    await append_events(log, keys.namespace, events[sent:])


async def _is_reached(store: Store, keys: Keys, awaited: int) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            while (read := await _read_so_far(store, keys)) is not None and read < awaited:
                await asyncio.sleep(POLL_S)
            return read is not None
    return False


async def _read_so_far(store: Store, keys: Keys) -> int | None:
    """How many records of the rounds' topic the agents have stored, if the store can say."""
    with suppress(RoundcastError, TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            position = await asyncio.to_thread(read_position, store, keys, Topic.ROUNDS)
            return sum(position.cursors.values()) if position else None
    return None
