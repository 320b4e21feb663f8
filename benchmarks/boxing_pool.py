"""Compare the cost of an in-order bout in a small and a large pool of simulated boxers.

    python -m benchmarks.boxing_pool

Both pools span twenty years, and each has a Redis of its own. `roundcast serve` loads each, and is
restarted on it. Then the scorer takes further bouts one at a time, with every follow-up finished
before the next, so that no two bouts share a write. The pools take turns, to share any noise.
"""

import datetime as dt
import math
import resource
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from itertools import count, islice
from pathlib import Path

import click
import redis

from roundcast import client
from roundcast.models.codec import dump_event
from roundcast.models.core import paths
from roundcast.models.core.topics import Topic
from roundcast.models.events import BoutCompleted, Corner, PriorRecord
from roundcast.models.rules import Rules
from roundcast.settings import Settings
from roundcast.simulation.boxing import endless_bouts
from roundcast.streams.log import Batch, Record
from roundcast.streams.scoring import Scorer
from roundcast.streams.store import Keys, Script
from roundcast.streams.store.redis import RedisServer, RedisStore
from scripts.servers import Redis
from tests.harness import Process, Serve, wait_until

TURN_BOUTS = 50
PUBLISH_BOUTS = 20_000
LOAD_PATIENCE_S = 3600
MEGABYTE = 10**6
# Far enough ahead that no simulated bout is refused as lying in the future.
APPENDED_MS = int(dt.datetime(9000, 1, 1, tzinfo=dt.UTC).timestamp() * 1000)

COST = "A bout, follow-ups included (ms)"
LONG_RUN_COST = "The same, with mu_global moving at its long-run rate (ms)"


class MeanLevel:
    """Follows the pool's unrounded mean level, to tell how often mu_global can be expected to move.

    A move rewrites most profiles. A large pool has more of them and fewer moves, so a short run on
    it sees none as a rule, and would look cheaper than it is.
    """

    def __init__(self) -> None:
        self._records: defaultdict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
        self._levels = 0.0
        self._count = 0
        self.moves = 0
        self.expected_moves = 0.0

    def take(self, bout: BoutCompleted) -> BoutCompleted:
        before = self._levels / max(1, self._count)
        for corner, own, other in (bout.red, "red", "blue"), (bout.blue, "blue", "red"):
            given = corner.record
            wins, losses = (given.wins, given.losses) if given else self._records[corner.name]
            self._levels += 100 * wins / (wins + losses + 5)
            self._count += wins + losses > 0
            self._records[corner.name] = (
                wins + (bout.result == own),
                losses + (bout.result == other),
            )
        after = self._levels / max(1, self._count)
        self.moves += round(after, 1) != round(before, 1)
        self.expected_moves += abs(after - before) / 0.1
        return bout


class CountingStore(RedisStore):
    profiles = 0

    @contextmanager
    def pipeline(self):
        with super().pipeline() as send:
            yield lambda script: send(self._counted(script))

    def _counted(self, script: Script) -> Script:
        shown = (key for name, key, *_ in script.commands if name == "SHOW")
        self.profiles += sum(":athletes:" in str(key) for key in shown)
        return script


class PatientServe(Serve):
    def start(self) -> None:
        """A large log takes longer to score than a test would wait."""
        Process.start(self)
        wait_until(self._is_ready, LOAD_PATIENCE_S, lambda: self.output)


class Pool:
    def __init__(self, size: int, folder: Path, stack: ExitStack) -> None:
        self.size = size
        self.figures: dict[str, float] = {}
        self._redis = stack.enter_context(Redis(folder / "redis"))
        self._serve = PatientServe(folder, "--redis", self._redis.url)
        self._settings = Settings(data=self._serve.data, redis=self._redis.url)
        self._store = stack.enter_context(closing(CountingStore(RedisServer(self._redis.url))))
        keys = Keys(self._settings.namespace)
        self._scorer = Scorer(self._store, keys, Topic.BOUTS, Rules(), clock=self._clock)
        self._mean = MeanLevel()
        self._bouts = map(self._mean.take, endless_bouts(seed=1, pool="pro", bouts=size))
        self._skipped_s = 0.0
        self._at_once_s: list[float] = []
        self._steps_s: list[float] = []

    def load(self) -> None:
        for done in range(0, self.size, PUBLISH_BOUTS):
            bouts = islice(self._bouts, min(PUBLISH_BOUTS, self.size - done))
            client.publish(self._settings, list(bouts))
        started = time.perf_counter()
        with self._serve:
            self._serve.wait_until_idle(LOAD_PATIENCE_S)
            self.figures["Scoring the whole log (s)"] = time.perf_counter() - started
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        peak_bytes = peak if sys.platform == "darwin" else peak * 1024
        self.figures["The worker's peak memory meanwhile (MB)"] = peak_bytes / MEGABYTE
        with redis.Redis.from_url(self._redis.url) as server:
            self.figures["Redis's memory (MB)"] = server.info("memory")["used_memory"] / MEGABYTE

    def restart(self, label: str, with_redis: bool) -> None:
        """From nothing running, until a bout that was waiting in the log is on its profile."""
        bout = next(self._bouts)
        bout = bout.model_copy(update={"red": bout.red.model_copy(update={"height_cm": 199.5})})
        client.publish(self._settings, [bout])
        if with_redis:
            self._redis.stop()
        started = time.perf_counter()
        self._redis.start()
        with self._serve:
            path = paths.join("boxing", "pro", "athletes", bout.red.athlete_id)
            self._serve.wait_for(path, lambda profile: profile["height_cm"] == 199.5)
            self.figures[label] = time.perf_counter() - started
            self._serve.wait_until_idle(LOAD_PATIENCE_S)

    def start_timing(self) -> None:
        self._scorer.refresh()
        self._mean.moves, self._mean.expected_moves = 0, 0.0

    def take_turn(self) -> None:
        for bout in islice(self._bouts, TURN_BOUTS):
            self._at_once_s.append(self._apply(bout))
            self._steps_s += self._follow_up()

    def finish_timing(self) -> None:
        bouts, profiles = len(self._at_once_s), self._store.profiles
        total_s = sum(self._at_once_s) + sum(self._steps_s)
        moves, expected_moves = self._mean.moves, self._mean.expected_moves
        move_steps_s = self._move_mu_global()
        long_run_s = total_s + (expected_moves - moves) * sum(move_steps_s)
        self.figures |= {
            "A bout's own write (ms)": 1000 * sum(self._at_once_s) / bouts,
            COST: 1000 * total_s / bouts,
            LONG_RUN_COST: 1000 * long_run_s / bouts,
            "Profiles written a bout": profiles / bouts,
            "Moves of mu_global seen": moves,
            "Moves of mu_global expected": expected_moves,
            "One move of mu_global (s)": sum(move_steps_s),
            "The longest follow-up step (ms)": 1000 * max(self._steps_s + move_steps_s),
        }

    def _move_mu_global(self) -> list[float]:
        """Winless strangers meet until the mean gives way."""
        last = self._mean.moves
        self._apply(model := next(self._bouts))
        winless = PriorRecord(wins=0, losses=1)
        for number in count():
            if self._mean.moves > last:
                break
            red, blue = (Corner(name=f"{side} {number}", record=winless) for side in "AB")
            bout = model.model_copy(update={"bout_id": f"w{number}", "red": red, "blue": blue})
            self._apply(self._mean.take(bout))
        return self._follow_up()

    def _apply(self, bout: BoutCompleted) -> float:
        at = self._scorer.position.cursors[0]
        batch = Batch(0, at, at + 1, at + 1, [Record(APPENDED_MS, 0, at, dump_event(bout))])
        started = time.perf_counter()
        self._scorer.apply(batch)
        return time.perf_counter() - started

    def _follow_up(self) -> list[float]:
        steps_s = []
        while (wait_s := self._scorer.idle_for()) < math.inf:
            self._skipped_s += wait_s
            started = time.perf_counter()
            self._scorer.step()
            steps_s.append(time.perf_counter() - started)
        return steps_s

    def _clock(self) -> float:
        """The scorer's waits are skipped, not slept."""
        return time.monotonic() + self._skipped_s


@click.command(help=__doc__)
@click.option("--small", default=10_000, show_default=True, type=click.IntRange(min=1000))
@click.option("--large", default=1_000_000, show_default=True, type=click.IntRange(min=1000))
@click.option("--timed", default=2000, show_default=True, type=click.IntRange(min=TURN_BOUTS))
def main(small: int, large: int, timed: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pools = [Pool(small, folder / "small", stack), Pool(large, folder / "large", stack)]
        for pool in pools:
            click.echo(f"Loading {pool.size:,} simulated bouts", err=True)
            pool.load()
            pool.restart("Restart, until the next bout shows (s)", with_redis=False)
            pool.restart("The same, with Redis restarted too (s)", with_redis=True)
            pool.start_timing()
        click.echo(f"Timing {timed:,} more in each pool", err=True)
        for _ in range(timed // TURN_BOUTS):
            for pool in pools:
                pool.take_turn()
        for pool in pools:
            pool.finish_timing()
    report(*pools)


def report(small: Pool, large: Pool) -> None:
    click.echo(f"| Bouts in the pool | {small.size:,} | {large.size:,} |\n|---|---|---|")
    for label, figure in small.figures.items():
        click.echo(f"| {label} | {figure:,.2f} | {large.figures[label]:,.2f} |")
    click.echo()
    for label in COST, LONG_RUN_COST:
        ratio = large.figures[label] / small.figures[label]
        click.echo(f"{label}: {ratio:.2f} times")


if __name__ == "__main__":
    main()
