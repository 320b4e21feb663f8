"""The two lanes, and a worker that takes over, may have other tables than the one before."""

import math

import pytest

from roundcast.models.rules import Rules
from roundcast.streams.scoring import Summariser
from roundcast.streams.state import NeedsRebuild
from roundcast.wp_tables.library import Library, shipped_table
from roundcast.wp_tables.table import build_table
from tests.matches.feed import fought, schedule
from tests.streams.bench import KEYS, Bench

EVENTS = [
    *(schedule(table="ours"), *fought(1, -2)),
    *(schedule(match_id="2"), *fought(4, away_fighter="Cy", match_id="2")),
]


@pytest.fixture
def with_ours(tmp_path):
    library = Library(tmp_path)
    library.add(build_table(shipped_table().recipe.model_copy(update={"name": "ours"})))
    return Rules(library)


def test_a_table_that_arrives_reaches_the_match_and_the_leaderboard(with_ours):
    bench = Bench()
    bench.send(EVENTS)
    bench.settle()
    assert bench.view("seasons/2026/fighters/ann")["rounds"] == 1
    bench.rules = with_ours
    bench.restart()
    bench.settle()
    assert bench.view("seasons/2026/fighters/ann")["rounds"] == 3
    bench.check(EVENTS)


def test_a_slow_lane_that_lacks_a_table_in_use_writes_nothing(with_ours):
    bench = Bench(with_ours)
    bench.send(EVENTS)
    lacking = Summariser(bench, KEYS, Library(), clock=bench.tick)

    def finish():
        while lacking.step() < math.inf:
            pass

    with pytest.raises(NeedsRebuild, match="lacks table ours"):
        finish()
    assert bench.view("seasons/2026/fighters") is None
    bench.settle()
    bench.check(EVENTS)
