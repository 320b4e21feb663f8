"""Whether events are being scored, judged from the checkpoints and the agents' heartbeats."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from roundcast.models.core.topics import Topic
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.state import Checkpoint, NeedsRebuild, Phase
from roundcast.streams.store import Keys, Store, pairs

HEARTBEAT_KEEPS_MS = 4000
STALLED_AFTER_S = 10


class HealthState(StrEnum):
    """From best to worst."""

    CAUGHT_UP = "caught_up"
    BEHIND = "behind"
    REBUILDING = "rebuilding"
    STALLED = "stalled"
    LOG_DOWN = "log_down"
    REDIS_DOWN = "redis_down"

    @property
    def is_working(self) -> bool:
        return self in (HealthState.CAUGHT_UP, HealthState.BEHIND, HealthState.REBUILDING)


@dataclass(frozen=True)
class Heartbeats:
    """Who has reported, and which topics' views are being remade."""

    now_ms: int
    heartbeats: Mapping[str, Heartbeat]
    rebuilding: frozenset[Topic]

    def fresh(self) -> list[Heartbeat]:
        return [
            one for one in self.heartbeats.values() if self.now_ms - one.at_ms < HEARTBEAT_KEEPS_MS
        ]

    def state_of(self, topic: Topic) -> tuple[HealthState, str | None]:
        heartbeats = [heartbeat for heartbeat in self.fresh() if heartbeat.topic == topic]
        working = [heartbeat for heartbeat in heartbeats if not heartbeat.fault]
        read = {partition for heartbeat in working for partition in heartbeat.partitions}
        if not read or len(read) < max(heartbeat.all_partitions for heartbeat in working):
            faults = (heartbeat.fault for heartbeat in heartbeats if heartbeat.fault)
            return HealthState.STALLED, next(faults, f"part of {topic} has no worker reading it")
        if any(heartbeat.stuck_s > STALLED_AFTER_S for heartbeat in working):
            return HealthState.STALLED, f"{topic} has not moved for {STALLED_AFTER_S} s"
        if topic in self.rebuilding:
            return HealthState.REBUILDING, None
        behind = any(heartbeat.behind for heartbeat in working)
        return HealthState.BEHIND if behind else HealthState.CAUGHT_UP, None

    def worst(self) -> tuple[HealthState, str | None]:
        return max(map(self.state_of, Topic), key=lambda found: list(HealthState).index(found[0]))


def read_heartbeats(store: Store, keys: Keys) -> Heartbeats:
    (seconds, microseconds), heartbeats, checkpoints = store.run(
        [("TIME",), ("HGETALL", keys.workers), ("HMGET", keys.checkpoints, *Topic)]
    )
    server = store.identify()
    return Heartbeats(
        now_ms=int(seconds) * 1000 + int(microseconds) // 1000,
        heartbeats={
            agent: one for agent, raw in pairs(heartbeats).items() if (one := Heartbeat.decode(raw))
        },
        rebuilding=frozenset(
            topic
            for topic, stored in zip(Topic, checkpoints, strict=True)
            if not _is_live(stored, server)
        ),
    )


def _is_live(stored: bytes | None, server: str) -> bool:
    try:
        checkpoint = Checkpoint.decode(stored) if stored else None
    except NeedsRebuild:
        return False
    return bool(checkpoint and checkpoint.phase is Phase.LIVE and checkpoint.server == server)
