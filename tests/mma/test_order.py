"""However bouts arrive, the views are those of the history that stands."""

import datetime as dt
import random
import re
from unittest.mock import patch

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from roundcast.models.mma import VIEWS
from roundcast.simulation.mma import simulate_mma
from tests.boxing.plain import assert_previous_ranks_are_the_eves
from tests.mma.feed import POOL, START, LivePool, bout, fighter, views_of, void

SMALL = {"min_bouts": 2, "peak_window": 2, "eras": {"min_samples": 2}}
seeds = st.integers(0, 2**32).map(random.Random)


def random_corner(rng, number):
    landed = rng.randrange(60)
    stats = landed, landed + rng.randrange(60), rng.randrange(2), rng.randrange(4)
    stats += rng.choice([None, 5]), rng.choice([None, 0, 61.5, 300]), rng.choice([None, landed])
    rating = rng.choice([None, None, rng.uniform(30, 90)])
    return fighter(rng.choice("XY"), rating, rng.choice([None, *[stats] * 5]), id=f"f{number}")


def random_event(rng, day, bout_id):
    if rng.random() < 0.12:
        return void(bout_id)
    return bout(
        day,
        *(random_corner(rng, number) for number in rng.sample(range(7), 2)),
        rng.choice(["red", "red", "blue", "blue", "draw", "no_contest"]),
        bout_id=bout_id,
        order=rng.randrange(3),
        method=rng.choice(["ko", "decision", None]),
        rounds=rng.choice([None, 1, 3, 3]),
        division=rng.choice([None, "Lightweight", "light weight", "Flyweight", "Catchweight"]),
        title=rng.choice([None, "none", "interim", "undisputed"]),
    )


def as_bytes(views):
    return {path: orjson.dumps(view) for path, view in views.items()}


@given(rng=seeds)
@patch("roundcast.models.careers.rankings.RANKING_LENGTH", 3)
def test_late_corrected_and_voided_bouts_give_the_in_order_result(rng):
    pool, log, card = LivePool(**SMALL), [], 0
    for _ in range(16):
        batch = []
        for _ in range(rng.choice([1, 1, 1, 4])):
            card += rng.random() < 0.15
            late = rng.random() < 0.08
            bout_id = f"{card - (rng.random() < 0.08)}-{rng.randrange(6)}"
            batch.append(random_event(rng, 250 * (card - late), bout_id))
        pool.take(*batch)
        log += batch
        assert as_bytes(pool.views) == as_bytes(views_of(log, **SMALL))


@given(seeds)
def test_a_previous_rank_is_the_rank_without_the_newest_dates_bouts(rng):
    events = [random_event(rng, 400 * rng.randrange(6), str(number)) for number in range(16)]
    assert_previous_ranks_are_the_eves(events, lambda bouts: views_of(bouts, **SMALL))


@given(seeds)
def test_a_later_bout_never_changes_an_earlier_snapshot(rng):
    events = [random_event(rng, 200 * rng.randrange(8), str(number)) for number in range(30)]
    day = START + dt.timedelta(days=200 * rng.randrange(8))
    then, now = views_of(events, as_of=day, **SMALL), views_of(events, **SMALL)
    for path in (path for path in now if path.endswith("/history")):
        earlier = [each for each in now[path]["snapshots"] if each["date"] <= day.isoformat()]
        assert earlier == then.get(path, {"snapshots": []})["snapshots"]


def test_a_bout_on_the_newest_date_touches_only_its_own_fighters_bouts_of_that_day():
    semi, other, final = (
        bout(9, *pair, order=order) for order, pair in enumerate(["AB", "CD", "AE"])
    )
    pool, log = LivePool(), [bout(0, "A", "C"), final, other]
    pool.take(*log)
    for event in semi, semi.model_copy(update={"result": "blue"}), void(semi.bout_id):
        pool.take(event)
        log.append(event)
        assert set(pool.read) == {semi.bout_id, final.bout_id}
        assert pool.views == views_of(log)
    assert pool.refolds == 0
    assert f"{POOL}/athletes/b" not in pool.views


def test_a_bout_in_order_reads_no_other():
    *earlier, last = simulate_mma(seed=1, pool="test", bouts=100)
    pool = LivePool()
    pool.take(*earlier)
    pool.take(last)
    assert (set(pool.read), pool.refolds) == ({last.bout_id}, 0)


def test_a_pool_with_nothing_standing_shows_nothing():
    pool, only = LivePool(), bout(0, "A")
    pool.take(only)
    pool.take(void(only.bout_id))
    assert pool.views == {}


@pytest.mark.parametrize(("pattern", "kind"), VIEWS.items())
def test_simulated_careers_give_views_of_the_declared_shape(pattern, kind):
    views, adapter = views_of(simulate_mma(seed=2, bouts=200)), TypeAdapter(kind)
    matching = [path for path in views if re.fullmatch(re.sub("{.*?}", "[^/]+", pattern), path)]
    assert matching
    for path in matching:
        assert adapter.validate_python(views[path], strict=True) == views[path]


def test_one_seed_simulates_one_history():
    assert simulate_mma(4, bouts=50) == simulate_mma(4, bouts=50) != simulate_mma(5, bouts=50)
