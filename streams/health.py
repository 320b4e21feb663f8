"""Whether events are being scored, judged from the checkpoints and the agents' reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from roundcast.streams.checkpoint import Checkpoint, NeedsRebuild, Phase
from roundcast.streams.keys import Keys
from roundcast.streams.reports import Report
from roundcast.streams.store import Store, pairs
from roundcast.streams.topics import Topic

REPORT_KEEPS_MS = 4000
STALLED_AFTER_S = 10


class Condition(StrEnum):
    """From best to worst."""

    CAUGHT_UP = "caught_up"
    BEHIND = "behind"
    REBUILDING = "rebuilding"
    STALLED = "stalled"
    LOG_DOWN = "log_down"
    REDIS_DOWN = "redis_down"

    @property
    def is_working(self) -> bool:
        return self in (Condition.CAUGHT_UP, Condition.BEHIND, Condition.REBUILDING)


@dataclass(frozen=True)
class Roll:
    """Who has reported, and which topics' views are being remade."""

    now_ms: int
    reports: Mapping[str, Report]
    rebuilding: frozenset[Topic]

    def fresh(self) -> list[Report]:
        return [one for one in self.reports.values() if self.now_ms - one.at_ms < REPORT_KEEPS_MS]

    def condition(self, topic: Topic) -> tuple[Condition, str | None]:
        reports = [report for report in self.fresh() if report.topic == topic]
        working = [report for report in reports if not report.fault]
        read = {partition for report in working for partition in report.partitions}
        if not read or len(read) < max(report.all_partitions for report in working):
            faults = (report.fault for report in reports if report.fault)
            return Condition.STALLED, next(faults, f"part of {topic} has no worker reading it")
        if any(report.stuck_s > STALLED_AFTER_S for report in working):
            return Condition.STALLED, f"{topic} has not moved for {STALLED_AFTER_S} s"
        if topic in self.rebuilding:
            return Condition.REBUILDING, None
        behind = any(report.behind for report in working)
        return Condition.BEHIND if behind else Condition.CAUGHT_UP, None

    def worst(self) -> tuple[Condition, str | None]:
        return max(map(self.condition, Topic), key=lambda found: list(Condition).index(found[0]))


def call_roll(store: Store, keys: Keys) -> Roll:
    (seconds, microseconds), reports, checkpoints = store.run(
        [("TIME",), ("HGETALL", keys.workers), ("HMGET", keys.checkpoints, *Topic)]
    )
    server = store.identify()
    return Roll(
        now_ms=int(seconds) * 1000 + int(microseconds) // 1000,
        reports={
            agent: one for agent, raw in pairs(reports).items() if (one := Report.decode(raw))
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
