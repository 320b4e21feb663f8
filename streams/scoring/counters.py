"""What one agent has done since it started, for the metrics."""

import time
from bisect import bisect_left
from dataclasses import dataclass, field

from roundcast.streams.log import Batch
from roundcast.streams.scoring.scorer import Applied

LATENCY_BOUNDS_S = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


@dataclass
class Counters:
    events: int = 0
    rejects: int = 0
    partition_switches: int = 0
    latencies: list[int] = field(default_factory=lambda: [0] * (len(LATENCY_BOUNDS_S) + 1))
    """How many events went from the log to their view within each bound, and then later."""
    latency_sum_s: float = 0

    def count(self, batch: Batch, applied: Applied) -> None:
        self.events += applied.events
        self.rejects += applied.rejects
        self.partition_switches += len(applied.switched)
        now_s = time.time()
        for record in batch.records if applied.shown else ():
            latency_s = max(0, now_s - record.appended_ms / 1000)
            self.latencies[bisect_left(LATENCY_BOUNDS_S, latency_s)] += 1
            self.latency_sum_s += latency_s
