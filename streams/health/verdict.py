"""Whether events are being scored, judged from the checkpoints and the agents' heartbeats."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from roundcast.models.core.topics import Topic
from roundcast.models.projections import topic_behind
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.state import Checkpoint, NeedsRebuild, Phase
from roundcast.streams.store import Keys, Store, pairs

HEARTBEAT_KEEPS_MS = 3500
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
    """Each agent's latest, with what the store says of the topics."""

    now_ms: int
    by_agent: Mapping[str, Heartbeat]
    rebuilding: frozenset[Topic]
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """The cause, by aggregate."""

    def fresh(self) -> list[Heartbeat]:
        return [
            one for one in self.by_agent.values() if self.now_ms - one.at_ms < HEARTBEAT_KEEPS_MS
        ]

    def state_of(self, topic: Topic) -> tuple[HealthState, str | None]:
        agents = [one for one in self.fresh() if one.topic == topic]
        working = [one for one in agents if not one.fault]
        read = {partition for one in working for partition in one.partitions}
        if not read or len(read) < max(one.all_partitions for one in working):
            faults = (one.fault for one in agents if one.fault)
            return HealthState.STALLED, next(faults, f"part of {topic} has no worker reading it")
        obstacle = next((one.obstacle for one in working if one.obstacle), None)
        if any(one.stuck_s > STALLED_AFTER_S for one in working):
            return HealthState.STALLED, obstacle or f"{topic} has not moved for {STALLED_AFTER_S} s"
        if topic in self.rebuilding:
            return HealthState.REBUILDING, None
        for aggregate, cause in self.set_aside.items():
            if topic_behind(aggregate) is topic:
                return HealthState.BEHIND, f"{aggregate} is set aside, after {cause}"
        behind = any(one.behind for one in working)
        return HealthState.BEHIND if behind else HealthState.CAUGHT_UP, obstacle

    def worst(self) -> tuple[HealthState, str | None]:
        return max(map(self.state_of, Topic), key=lambda found: list(HealthState).index(found[0]))


def read_heartbeats(store: Store, keys: Keys) -> Heartbeats:
    (seconds, microseconds), heartbeats, checkpoints, *set_aside = store.run(
        [
            ("TIME",),
            ("HGETALL", keys.workers),
            ("HMGET", keys.checkpoints, *Topic),
            *(("HGETALL", keys.set_aside(topic)) for topic in Topic),
        ]
    )
    server, stored = store.identify(), zip(Topic, checkpoints, strict=True)
    return Heartbeats(
        int(seconds) * 1000 + int(microseconds) // 1000,
        {agent: one for agent, raw in pairs(heartbeats).items() if (one := Heartbeat.decode(raw))},
        frozenset(topic for topic, checkpoint in stored if not _is_live(checkpoint, server)),
        {
            aggregate.rstrip("/"): cause.decode()
            for one in set_aside
            for aggregate, cause in sorted(pairs(one).items())
        },
    )


def _is_live(stored: bytes | None, server: str) -> bool:
    try:
        checkpoint = Checkpoint.decode(stored) if stored else None
    except NeedsRebuild:
        return False
    return bool(checkpoint and checkpoint.phase is Phase.LIVE and checkpoint.server == server)
