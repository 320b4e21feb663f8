"""Overturn an old bout of a real MMA pool, while simulated rounds are scored.

    python -m benchmarks.mma_refold ufc.jsonl

The events come from `roundcast import`. Each time runs from the request that publishes an event:
for a round, until its match shows it; for the bout, until the last view that it moves
has been announced by Redis.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import click
import orjson
from redis import Redis

from benchmarks.ratings import read_pool
from roundcast.models.codec import dump_event
from roundcast.models.events import BoutCompleted
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from tests.harness import PATIENCE_S, Serve

TARGET_S = 3
ROUNDS_A_MATCH = 24
BETWEEN_ROUNDS_S = 0.05
IDLE_S = 2


@click.command(help=__doc__)
@click.argument("events", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
@click.option("--year", default=2005, show_default=True, help="When the bout was fought.")
@click.option("--times", default=5, show_default=True, type=click.IntRange(min=1))
@click.option("--kafka", metavar="HOST:PORT", help="With --redis. Default: embedded mode.")
@click.option("--redis", metavar="URL")
def main(events: str, year: int, times: int, kafka: str | None, redis: str | None) -> None:
    bouts = read_pool([events])
    old = next((b for b in bouts if b.date.year == year and b.result in ("red", "blue")), None)
    if old is None:
        raise click.ClickException(f"no bout of {year} has a winner")
    namespace = f"refold-{time.time_ns()}"
    overturned = old.model_copy(update={"result": "no_contest"})
    changed = keys_that_differ(bouts, overturned, namespace)
    servers = ["--kafka", kafka, "--redis", redis] if kafka and redis else []
    with (
        tempfile.TemporaryDirectory() as folder,
        Serve(Path(folder), "--namespace", namespace, *servers) as serve,
        ThreadPoolExecutor(1) as executor,
    ):
        serve.run("publish", events).check_returncode()
        serve.wait_until_idle()
        rounds, stop = simulated_rounds(serve), Event()
        playing = executor.submit(play, serve, rounds, stop)
        time.sleep(IDLE_S)
        stop.set()
        idle_s, refolds_s, busy_s = playing.result(), [], []
        for turn in range(times):
            playing = executor.submit(play, serve, rounds, stop := Event())
            try:
                refolds_s.append(overturn(serve, old if turn % 2 else overturned, set(changed)))
            finally:
                stop.set()
            busy_s += playing.result()
    print(
        f"{len(bouts):,} bouts; one of {old.date} changed {times} times, and {len(changed):,} views"
    )
    report(f"Refold, against a target of {1000 * TARGET_S:,} ms", refolds_s)
    report("A round, with no refold", idle_s)
    report("A round, during a refold", busy_s)


def overturn(serve: Serve, bout: BoutCompleted, awaited: set[str]) -> float:
    """Until Redis has announced each of these keys."""
    with Redis.from_url(serve.redis_url) as server, server.pubsub() as changes:
        changes.psubscribe("*:mma:*")
        changes.get_message(timeout=PATIENCE_S)
        started = time.perf_counter()
        serve.publish(orjson.loads(dump_event(bout)))
        while awaited:
            change = changes.get_message(timeout=PATIENCE_S)
            if change is None:
                raise click.ClickException(f"{len(awaited):,} views were never rewritten")
            awaited.discard(change["channel"].decode())
        return time.perf_counter() - started


def keys_that_differ(
    bouts: Sequence[BoutCompleted], correction: BoutCompleted, namespace: str
) -> set[str]:
    before, after = score(bouts, Rules()), score([*bouts, correction], Rules())
    changed = (path for path in before | after if before.get(path) != after.get(path))
    return {f"{namespace}:{path.replace('/', ':')}" for path in changed}


def simulated_rounds(serve: Serve) -> Iterator[dict[str, Any]]:
    for number in count(1):
        match = {"season": "live", "match_id": str(number)}
        serve.publish(match | {"type": "match_scheduled", "home": "Home", "away": "Away"})
        for fought in range(1, ROUNDS_A_MATCH + 1):
            points = {"home_points": fought % 2, "away_points": 1 - fought % 2}
            yield match | points | {"type": "round_result", "round": fought}


def play(serve: Serve, rounds: Iterator[dict[str, Any]], stop: Event) -> list[float]:
    delays_s = []
    while not stop.wait(BETWEEN_ROUNDS_S):
        result = next(rounds)
        path = f"seasons/live/matches/{result['match_id']}"
        started = time.perf_counter()
        serve.publish(result)
        while len((serve.view(path) or {}).get("timeline", ())) < result["round"]:
            time.sleep(0.002)
        delays_s.append(time.perf_counter() - started)
    return delays_s


def report(label: str, seconds: Sequence[float]) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{label}: median {median:,.0f} ms, worst {worst:,.0f} ms, of {len(seconds)}")


if __name__ == "__main__":
    main()
