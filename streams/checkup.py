"""One look at the log, the store and the agents: what `/healthz` and `/metrics` report."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from roundcast.errors import RoundcastError
from roundcast.streams.bookmark import read_place
from roundcast.streams.checkpoint import NeedsRebuild
from roundcast.streams.health import Condition, call_roll
from roundcast.streams.keys import Keys
from roundcast.streams.log import Extent, Log
from roundcast.streams.reports import Report
from roundcast.streams.store import Store, probe
from roundcast.streams.topics import Topic

TIMEOUT_S = 3


@dataclass(frozen=True)
class Checkup:
    condition: Condition
    cause: str | None = None
    lags: dict[str, int] = field(default_factory=dict)
    """By topic, the records that the store has yet to take in."""
    backlog: int = 0
    """The seasons and pools with a view still to be written."""
    reports: Sequence[Report] = ()


async def check_up(log: Log, store: Store, keys: Keys) -> Checkup:
    try:
        async with asyncio.timeout(TIMEOUT_S):
            extents = {topic: await log.inspect(topic.within(keys.namespace)) for topic in Topic}
    except (RoundcastError, TimeoutError) as error:
        return Checkup(Condition.LOG_DOWN, str(error) or "the log did not answer in time")
    try:
        async with asyncio.timeout(TIMEOUT_S):
            return await asyncio.to_thread(_check_store, store, keys, extents)
    except NeedsRebuild as error:
        return Checkup(Condition.STALLED, str(error))
    except (RoundcastError, TimeoutError) as error:
        return Checkup(Condition.REDIS_DOWN, str(error) or "Redis did not answer in time")


def _check_store(store: Store, keys: Keys, extents: dict[Topic, Extent]) -> Checkup:
    probe(store, keys)
    lags: dict[str, int] = {}
    backlog = 0
    for topic, extent in extents.items():
        place = read_place(store, keys, topic)
        lags[topic] = extent.lag(place.cursors if place else {})
        backlog += store.run([("HLEN", place.keys.backlog)])[0] if place else 0
    roll = call_roll(store, keys)
    return Checkup(*roll.worst(), lags, backlog, roll.fresh())
