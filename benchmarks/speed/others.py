"""Bouts, embedded mode, and how long things take to start."""

import time
from dataclasses import replace

from benchmarks.speed.rig import spread, table, time_to_catch_up
from roundcast import client
from roundcast.models.core.topics import Topic
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.mma import simulate_mma
from roundcast.simulation.season import simulate_season
from tests.harness import Serve, roundcast

BOUTS = 20_000
SEASONS = 76


def measure(rig, runs):
    rows = []
    for sport, simulate in (("Boxing", simulate_boxing), ("MMA", simulate_mma)):
        rates, size = _throughput(rig, rig.namespace(), simulate(1, "p", BOUTS), Topic.BOUTS, runs)
        rows += [
            [f"{sport}: bouts a second", spread(rates)],
            [f"{sport}: Redis bytes a bout", size],
        ]
    events = [event for seed in range(SEASONS) for event in simulate_season(seed, str(seed))]
    rates, _ = _throughput(rig, replace(rig.namespace(), kafka=None), events, Topic.ROUNDS, runs)
    rows.append(["Embedded: match events a second", spread(rates)])
    table(["Measure", "Median (range)"], rows + list(_start_ups(rig, runs)))


def _throughput(rig, settings, events, topic, runs):
    client.publish(settings, events)
    rates = []
    for _ in range(runs):
        rig.client.flushall()
        empty = rig.client.info("memory")["used_memory"]
        with rig.roundcast(settings, "worker"):
            rates.append(len(events) / time_to_catch_up(settings, topic).every_view)
    return rates, f"{(rig.client.info('memory')['used_memory'] - empty) / len(events):,.0f}"


def _start_ups(rig, runs):
    def milliseconds(run, times):
        return spread([1000 * _timed(run) for _ in range(times)])

    on_kafka = ["--kafka", rig.kafka.address, "--redis", rig.redis.url]
    for mode, options in (("embedded", []), ("on Kafka", on_kafka)):
        serve, seconds = Serve(rig.folder / "serve", *options), []
        for _ in range(runs):
            seconds.append(_timed(serve.start))
            serve.stop()
        yield [f"`serve` to ready, {mode}, s", spread(seconds, 1)]
    yield ["`roundcast --help`, ms", milliseconds(lambda: roundcast("--help"), 10)]
    with Serve(rig.folder / "serve") as serve:
        serve.publish(*(event.model_dump(mode="json") for event in simulate_season(1)))
        serve.wait_until_idle()
        for options in (["--json"], []):
            show = ["show", "seasons/2026/matches/6", *options]
            label = " ".join(["roundcast show", *options])
            yield [
                f"`{label}`, ms",
                milliseconds(lambda s=show: serve.run(*s).check_returncode(), 10),
            ]


def _timed(run):
    started = time.perf_counter()
    run()
    return time.perf_counter() - started
