"""Prometheus metrics, from the agents' heartbeats and the lag on each topic."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from roundcast.streams.health.check import Health
from roundcast.streams.health.verdict import HealthState
from roundcast.streams.scoring import LATENCY_BOUNDS_S


@dataclass
class Metrics(Collector):
    health: Health

    def render(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        states = GaugeMetricFamily("roundcast_state", "1 for the state now.", labels=["state"])
        for state in HealthState:
            states.add_metric([state], state is self.health.state)
        lag = GaugeMetricFamily("roundcast_lag", "Records not yet in Redis.", labels=["topic"])
        for topic, records in self.health.lags.items():
            lag.add_metric([topic], records)
        yield from (states, lag, *self._by_worker())

    def _by_worker(self) -> tuple[Metric, ...]:
        labels = ["topic", "worker"]
        events = CounterMetricFamily("roundcast_events", "Events taken in.", labels=labels)
        rejects = CounterMetricFamily("roundcast_rejects", "Bad records seen.", labels=labels)
        switches = CounterMetricFamily(
            "roundcast_partition_switches",
            "Times that a season or pool changed partition.",
            labels=labels,
        )
        latency = HistogramMetricFamily(
            "roundcast_event_to_view_seconds", "From the log to the view, when live.", labels=labels
        )
        bounds = [*map(str, LATENCY_BOUNDS_S), "+Inf"]
        for heartbeat in self.health.heartbeats:
            values, counters = (
                [heartbeat.topic, f"{heartbeat.host}/{heartbeat.pid}"],
                heartbeat.counters,
            )
            events.add_metric(values, counters.events)
            rejects.add_metric(values, counters.rejects)
            switches.add_metric(values, counters.partition_switches)
            buckets = list(zip(bounds, accumulate(counters.latencies), strict=True))
            latency.add_metric(values, buckets, counters.latency_sum_s)
        return events, rejects, switches, latency
