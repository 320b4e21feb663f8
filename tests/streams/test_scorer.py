"""What a step costs and in what order views follow, counted in store calls and not in time."""

import json
import math

import pytest

from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.simulation.season import simulate_season
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer
from roundcast.streams.state import Phase
from roundcast.streams.store import Keys
from roundcast.streams.store.memory import MemoryStore
from tests.streams.feeds import as_events, result, schedule

KEYS = Keys("test")


class Bench(MemoryStore):
    def __init__(self):
        super().__init__()
        self.calls, self.published, self.end, self.now = 0, [], 0, 0.0
        self.on_publish = lambda key, _view: self.published.append(KEYS.path(key))
        self.restart()

    def run(self, commands, guards=()):
        self.calls += 1
        return super().run(commands, guards)

    def restart(self, cache_bytes=2**27):
        self.scorer = Scorer(self, KEYS, Topic.ROUNDS, Rules(), cache_bytes, clock=self._tick)
        self.scorer.refresh()
        while self.scorer.position.checkpoint.phase is not Phase.LIVE:
            self.scorer.review(Watermarks("t", "t", {0: self.end}), self.scorer.position, {0})

    def send(self, events):
        start, self.end = self.end, self.end + len(events)
        records = [Record(0, 0, at, dump_event(event)) for at, event in enumerate(events, start)]
        self.calls, self.published = 0, []
        self.scorer.apply(Batch(0, start, self.end, self.end, records))

    def settle(self):
        while self.scorer.idle_for() < math.inf:
            self.scorer.step()

    def _tick(self):
        self.now += 1
        return self.now


def test_a_live_round_is_one_call_that_writes_only_its_match():
    bench = Bench()
    *earlier, previous, last, _ = simulate_season(1)
    for events in (earlier, [previous]):
        bench.send(events)
        bench.settle()
    bench.send([last])
    assert (bench.calls, bench.published) == (1, ["seasons/2026/matches/55"])


def test_an_import_writes_each_view_once_and_a_live_round_does_not_queue_behind_it():
    bench = Bench()
    bench.send(as_events(schedule(season="live")))
    imported = [event for number in range(6) for event in simulate_season(number, str(number), 5)]
    bench.send([*imported, *as_events(result(1, season="live"))])
    assert bench.published == []
    for _ in range(2):
        bench.scorer.step()
    assert "seasons/live/matches/6" in bench.published
    bench.settle()
    views = [path for path in bench.published if "/" in path and path != "_/activity"]
    assert len(views) == len(set(views))


@pytest.mark.parametrize("cache_bytes", [0, 2**27])
def test_a_restarted_scorer_finishes_a_long_season_whatever_its_cache(cache_bytes):
    bench = Bench()
    events = simulate_season(1, matches=120)
    bench.send(events[:-1])
    bench.settle()
    bench.restart(cache_bytes)
    bench.send(events[-1:])
    bench.settle()
    for path, view in score(events, Rules()).items():
        if path.startswith("seasons"):
            assert json.loads(bench.data[KEYS.view(path).encode()]) == view
