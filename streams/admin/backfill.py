"""Appends a large import no faster than it is scored, so that no live round queues behind it."""

import asyncio
import time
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
WINDOW_EVENTS = 100
POLL_S = 0.005
# The log takes events with the agents or Redis down, so after either wait the rest goes at once.
PATIENCE_S = 1
LONGEST_S = 30


async def append_paced(log: Log, store: Store, keys: Keys, events: Sequence[Event]) -> None:
    """Only what shares a topic with live rounds is paced. Completed bouts go at once."""
    if len(events) <= WINDOW_EVENTS:
        await append_events(log, keys.namespace, events)
        return
    paced, bouts = await asyncio.to_thread(_by_topic, events)
    await append_events(log, keys.namespace, bouts)
    sent, awaited, deadline = 0, 0, time.monotonic() + LONGEST_S
    while sent < len(paced) and time.monotonic() < deadline:
        read = await _wait_until_read(store, keys, awaited)
        if read is None:
            break
        await append_events(log, keys.namespace, window := paced[sent : sent + WINDOW_EVENTS])
        sent, awaited = sent + len(window), read + len(window)
    await append_events(log, keys.namespace, paced[sent:])


def _by_topic(events: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    topics: dict[Topic, list[Event]] = {topic: [] for topic in Topic}
    for event in events:
        topics[projection_of(event.aggregate).topic].append(event)
    return topics[Topic.ROUNDS], topics[Topic.BOUTS]


async def _wait_until_read(store: Store, keys: Keys, awaited: int) -> int | None:
    """How many records of the rounds' topic the agents have read. None if not enough in time."""
    with suppress(RoundcastError, TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            while position := await asyncio.to_thread(read_position, store, keys, Topic.ROUNDS):
                if (read := sum(position.cursors.values())) >= awaited:
                    return read
                await asyncio.sleep(POLL_S)
    return None
