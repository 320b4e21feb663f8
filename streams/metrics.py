"""Prometheus metrics, from the agents' reports and the lag on each topic."""

from collections.abc import Iterator, Mapping, Sequence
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

from roundcast.streams.health import Condition
from roundcast.streams.reports import LATENCY_BOUNDS_S, Report


@dataclass
class Metrics(Collector):
    condition: Condition
    lags: Mapping[str, int]
    reports: Sequence[Report]

    def render(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        state = GaugeMetricFamily("roundcast_state", "1 for the state now.", labels=["state"])
        for condition in Condition:
            state.add_metric([condition], condition is self.condition)
        lag = GaugeMetricFamily("roundcast_lag", "Records not yet in Redis.", labels=["topic"])
        for topic, records in self.lags.items():
            lag.add_metric([topic], records)
        yield from (state, lag, *self._by_worker())

    def _by_worker(self) -> tuple[Metric, ...]:
        labels = ["topic", "worker"]
        events = CounterMetricFamily("roundcast_events", "Events taken in.", labels=labels)
        rejects = CounterMetricFamily("roundcast_rejects", "Bad records seen.", labels=labels)
        latency = HistogramMetricFamily(
            "roundcast_event_to_view_seconds", "From the log to the view, when live.", labels=labels
        )
        bounds = [*map(str, LATENCY_BOUNDS_S), "+Inf"]
        for report in self.reports:
            values, tally = [report.topic, f"{report.host}/{report.pid}"], report.tally
            events.add_metric(values, tally.events)
            rejects.add_metric(values, tally.rejects)
            buckets = list(zip(bounds, accumulate(tally.latencies), strict=True))
            latency.add_metric(values, buckets, tally.latency_sum_s)
        return events, rejects, latency
