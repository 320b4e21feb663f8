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
from roundcast.streams.state import Phase, Work, backlog, invalidate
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
        self.review()
        while self.scorer.position.checkpoint.phase is not Phase.LIVE:
            self.review()

    def review(self):
        self.scorer.review(Watermarks("t", "t", {0: self.end}), self.scorer.position, {0})

    def send(self, events):
        start, self.end = self.end, self.end + len(events)
        records = [Record(at, 0, at, dump_event(event)) for at, event in enumerate(events, start)]
        self.calls, self.published = 0, []
        self.scorer.apply(Batch(0, start, self.end, self.end, records))

    def view(self, path):
        return json.loads(self.data.get(KEYS.view(path).encode(), "null"))

    def check(self, events):
        for path, view in score(events, Rules()).items():
            if path.startswith("seasons"):
                assert self.view(path) == view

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


@pytest.mark.parametrize("cache_bytes", [0, 2**20, 2**27])
def test_a_restarted_scorer_finishes_a_long_season_whatever_its_cache(cache_bytes):
    bench = Bench()
    events = simulate_season(1, matches=120)
    bench.send(events[:-1])
    bench.settle()
    bench.restart(cache_bytes)
    bench.send(events[-1:])
    bench.settle()
    bench.check(events)


def long_season(matches=150):
    ids = [str(number) for number in range(matches)]
    return as_events(
        *(schedule(one, "long") for one in ids),
        *(result(number, 1, 0, one, "long") for one in ids for number in (1, 2, 3)),
    )


def test_a_long_season_is_folded_a_few_matches_a_step_and_each_view_airs_once():
    bench, events = Bench(), long_season()
    bench.send(events)
    most = 0
    while bench.scorer.idle_for() < math.inf:
        before = len(bench.published)
        bench.scorer.step()
        most = max(most, len(bench.published) - before)
    assert most <= 25
    views = [path for path in bench.published if path.startswith("seasons/")]
    assert len(views) == len(set(views)) > 150
    bench.review()
    bench.check(events)


def test_rounds_air_at_once_while_their_season_refolds_and_do_not_keep_it_from_ending():
    bench, events = Bench(), long_season()
    bench.send(events)
    bench.settle()
    keys = bench.scorer.position.keys
    refold = ("HSET", keys.backlog, "seasons/long", backlog.encode(0, Work.REFOLD))
    bench.run([invalidate(keys, "seasons/long"), refold])
    bench.review()
    for revision in range(1, 1000):
        events += as_events(result(4, revision % 4, 0, "7", "long", revision=revision))
        bench.send(events[-1:])
        bench.scorer.step()
        assert bench.view("seasons/long/matches/7")["home_score"] == 3 + revision % 4
        assert len(bench.view("seasons/long/matches")["matches"]) == 150
        if not bench.scorer.unfolded():
            break
    assert 50 < revision < 999
    bench.settle()
    bench.check(events)


def test_the_latest_season_is_folded_first_and_an_old_channel_does_not_wait_for_the_rest():
    bench = Bench()
    channel = as_events({"type": "contest_chosen", "path": None})
    bench.send([*channel, *(e for n in range(6) for e in simulate_season(n, str(n), 5))])
    bench.review()
    bench.settle()
    units = ["/".join(path.split("/")[:2]) for path in bench.published]
    folded = [unit for unit in dict.fromkeys(units) if unit.startswith(("seasons/", "air/"))]
    assert folded == ["seasons/5", "air/main", *(f"seasons/{n}" for n in (4, 3, 2, 1, 0))]
