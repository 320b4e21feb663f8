"""Time late results in a real MMA pool, against real Redis.

    python -m benchmarks.mma_refold ufc.jsonl

The events come from `roundcast import`. First a scorer loads the pool and takes single changes,
each with all its follow-ups. Those times are CPU time, the scorer's and Redis's together. That is
repeated with copies of the history, under other ids: in earlier years, and then on the same dates.

Last, a server overturns an old bout while simulated rounds are scored. Each time there runs from
the request that publishes an event: for a round, until its match shows it; for the bout, until the
last view that it moves has been announced by Redis.
"""

import datetime as dt
import gc
import math
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any

import click
import orjson
from redis import Redis

from benchmarks.ratings import read_pool
from roundcast.models.careers import bout_order
from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.events import BoutCompleted
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.processes.lifecycle import GC_THRESHOLDS
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer
from roundcast.streams.state import Phase
from roundcast.streams.store import Keys
from roundcast.streams.store.redis import RedisServer, RedisStore
from scripts import servers
from tests.harness import PATIENCE_S, Serve

TARGET_S = 3
ROUNDS_A_MATCH = 24
BETWEEN_ROUNDS_S = 0.05
IDLE_S = 2
BATCH_BOUTS = 2000
A_MONTH, A_YEAR = dt.timedelta(days=30), dt.timedelta(days=365)


class StoredPool:
    """A scorer with a Redis of its own."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        url = stack.enter_context(servers.Redis(folder)).url
        self._redis = stack.enter_context(Redis.from_url(url))
        store = stack.enter_context(closing(RedisStore(RedisServer(url))))
        self._skipped_s = 0.0
        self._scorer = Scorer(store, Keys("refold"), Topic.BOUTS, Rules(), clock=self._clock)
        self._end = 0
        self._scorer.refresh()
        while self._scorer.position.checkpoint.phase is not Phase.LIVE:
            self._scorer.review(Watermarks("bouts", "log", {0: 0}), self._scorer.position, [0])

    def take(self, bouts: Sequence[BoutCompleted]) -> float:
        """Gives the seconds of CPU until nothing is left to do."""
        now_ms, first = time.time_ns() // 10**6, self._end
        records = [Record(now_ms, 0, at, dump_event(one)) for at, one in enumerate(bouts, first)]
        self._end += len(records)
        started = self._cpu_s()
        for at in range(0, len(records), BATCH_BOUTS):
            page = records[at : at + BATCH_BOUTS]
            self._scorer.apply(Batch(0, first + at, first + at + len(page), self._end, page))
        while (wait_s := self._scorer.idle_for()) < math.inf:
            self._skipped_s += wait_s
            self._scorer.step()
        return self._cpu_s() - started

    def memory_bytes(self) -> int:
        return self._redis.info("memory")["used_memory"]

    def _cpu_s(self) -> float:
        used = self._redis.info("cpu")
        return time.process_time() + used["used_cpu_user"] + used["used_cpu_sys"]

    def _clock(self) -> float:
        """The scorer's waits are skipped, not slept."""
        return time.monotonic() + self._skipped_s


@click.command(help=__doc__)
@click.argument("events", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
@click.option("--year", default=2005, show_default=True, help="When the bout was fought.")
@click.option("--times", default=5, show_default=True, type=click.IntRange(min=1))
@click.option("--kafka", metavar="HOST:PORT", help="With --redis. Default: embedded mode.")
@click.option("--redis", metavar="URL")
@click.option("--size", default=10, show_default=True, help="Of the large pools, in histories.")
def main(
    events: str, year: int, times: int, kafka: str | None, redis: str | None, size: int
) -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    bouts = sorted(read_pool([events]), key=bout_order)
    time_changes("The pool", bouts, times)
    if size > 1:
        for label, years in ("With a longer past", 2), ("With busier nights", 0):
            copies = [copy_of(one, n, n * years * A_YEAR) for n in range(1, size) for one in bouts]
            time_changes(label, sorted(bouts + copies, key=bout_order), times)
    time_served(events, bouts, year, times, kafka, redis)


def copy_of(bout: BoutCompleted, number: int, earlier: dt.timedelta) -> BoutCompleted:
    corners = {
        side: one.model_copy(
            update={"id": f"{one.athlete_id}-{number}", "name": f"{one.name} {number}"}
        )
        for side, one in (("red", bout.red), ("blue", bout.blue))
    }
    fields = {"bout_id": f"{bout.bout_id}-{number}", "date": bout.date - earlier}
    return bout.model_copy(update=corners | fields)


def time_changes(label: str, bouts: Sequence[BoutCompleted], times: int) -> None:
    """The bouts are in order."""
    decided = [bout for bout in bouts if bout.result in ("red", "blue")]
    with ExitStack() as stack:
        pool = StoredPool(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)
        empty_bytes, load_s = pool.memory_bytes(), pool.take(bouts[:-times])
        each = (pool.memory_bytes() - empty_bytes) / len(bouts)
        print(f"{label}: {len(bouts):,} bouts load in {load_s:.2f} s, at {each:,.0f} bytes each")
        report("  A bout in order", [pool.take([bout]) for bout in bouts[-times:]])
        ages = {"the newest date": dt.timedelta(), "a month ago": A_MONTH, "a year ago": A_YEAR}
        for when, age in (ages | {"the first date": bouts[-1].date - decided[0].date}).items():
            old = [bout for bout in decided if bout.date <= bouts[-1].date - age][-1]
            versions = old.model_copy(update={"result": "no_contest"}), old
            turns = range(2 if when == "the first date" else 2 * math.ceil(times / 2))
            seconds = [pool.take([versions[turn % 2]]) for turn in turns]
            since = sum(bout.date >= old.date for bout in bouts)
            share = statistics.median(seconds) / load_s
            report(f"  One of {when}, {since:,} bouts back, {share:.3f} of the load", seconds)


def time_served(
    events: str,
    bouts: Sequence[BoutCompleted],
    year: int,
    times: int,
    kafka: str | None,
    redis: str | None,
) -> None:
    old = next((b for b in bouts if b.date.year == year and b.result in ("red", "blue")), None)
    if old is None:
        raise click.ClickException(f"no bout of {year} has a winner")
    namespace = f"refold-{time.time_ns()}"
    overturned = old.model_copy(update={"result": "no_contest"})
    changed = keys_that_differ(bouts, overturned, namespace)
    given = ["--kafka", kafka, "--redis", redis] if kafka and redis else []
    with (
        tempfile.TemporaryDirectory() as folder,
        Serve(Path(folder), "--namespace", namespace, *given) as serve,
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
    print(f"{label}: median {median:,.1f} ms, worst {worst:,.1f} ms, of {len(seconds)}")


if __name__ == "__main__":
    main()
