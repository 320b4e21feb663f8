"""One look at the log, the store and the agents: what `/healthz` and `/metrics` report."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from roundcast.errors import RoundcastError
from roundcast.models.core.topics import Topic
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.health.verdict import HealthState, read_heartbeats
from roundcast.streams.log import Log, Watermarks
from roundcast.streams.state import NeedsRebuild, read_position
from roundcast.streams.store import Keys, Store, probe

TIMEOUT_S = 3


@dataclass(frozen=True)
class Health:
    state: HealthState
    cause: str | None = None
    lags: dict[str, int] = field(default_factory=dict)
    """By topic, the records that the store has yet to take in."""
    backlog: int = 0
    """The seasons and pools with a view still to be written."""
    heartbeats: Sequence[Heartbeat] = ()

    def summary(self) -> dict[str, object]:
        """What `/healthz` answers."""
        return {
            "state": self.state.value,
            "cause": self.cause,
            "lag": sum(self.lags.values()) if self.lags else None,
            "backlog": self.backlog if self.lags else None,
        }


async def check_health(log: Log, store: Store, keys: Keys) -> Health:
    try:
        async with asyncio.timeout(TIMEOUT_S):
            watermarks = {topic: await log.inspect(topic.within(keys.namespace)) for topic in Topic}
    except (RoundcastError, TimeoutError) as error:
        return Health(HealthState.LOG_DOWN, str(error) or "the log did not answer in time")
    try:
        async with asyncio.timeout(TIMEOUT_S):
            return await asyncio.to_thread(_check_store, store, keys, watermarks)
    except NeedsRebuild as error:
        return Health(HealthState.STALLED, str(error))
    except (RoundcastError, TimeoutError) as error:
        return Health(HealthState.REDIS_DOWN, str(error) or "Redis did not answer in time")


def _check_store(store: Store, keys: Keys, measured: dict[Topic, Watermarks]) -> Health:
    probe(store, keys)
    lags: dict[str, int] = {}
    backlog = 0
    for topic, watermarks in measured.items():
        position = read_position(store, keys, topic)
        unread = watermarks.lag(position.cursors if position else {})
        lags[topic] = unread + sum(watermarks.withheld.values())
        backlog += store.run([("HLEN", position.keys.backlog)])[0] if position else 0
    heartbeats = read_heartbeats(store, keys)
    return Health(*heartbeats.worst(), lags, backlog, heartbeats.fresh())
