"""What holds for every match, and for every way in which its events can arrive."""

import re
from math import fsum

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from roundcast.models.events import PersonMerged
from roundcast.models.matches import VIEWS
from tests.matches.feed import fought, hold, match, plan, result, schedule, status, views, void
from tests.streams.bench import Bench

SEASON = "seasons/2026"
ADAPTERS = {re.sub(r"\{\w+\}", "[^/]+", path): TypeAdapter(kind) for path, kind in VIEWS.items()}

cards = st.lists(st.integers(-6, 6), min_size=1, max_size=30)
numbers = st.integers(1, 4)
names = st.sampled_from(["Ann", "ANN", "Ánn*", "Bea", "Cy", "a:b/c", None])
MATCH_IDS = ["1", "2", "x:y"]
common = {"match_id": st.sampled_from(MATCH_IDS), "revision": st.integers(1, 2)}
schedules = st.builds(
    schedule,
    st.integers(2, 3),
    home=st.sampled_from(["Reds", "REDS", "Reds.", "Greens"]),
    stage=st.sampled_from([None, "playoffs"]),
    date=st.sampled_from([None, "2026-05-01", "2026-05-02"]),
    table=st.sampled_from([None, None, None, "unknown"]),
    **common,
)
results = st.builds(
    result,
    numbers,
    st.integers(-5, 5),
    home_fighter=names,
    away_fighter=names,
    method=st.sampled_from([None, None, "tko", "dq", "award"]),
    gender=st.sampled_from([None, "F", "women", "M"]),
    phase=st.sampled_from([None, "Money", "MONEY", "Money.", "Launch"]),
    **common,
)
others = st.one_of(
    st.builds(void, numbers, **common),
    st.builds(
        PersonMerged, season=st.just("2026"), id=st.just("ann"), into=st.sampled_from([None, "cy"])
    ),
    st.builds(plan, numbers, names, names, **common),
    st.builds(hold, st.none() | numbers, **common),
    st.builds(status, st.sampled_from(["official", "abandoned", "cancelled", "open"]), **common),
)
logs = st.tuples(
    st.lists(schedules, max_size=5), st.lists(results, min_size=4, max_size=20), st.lists(others)
).flatmap(lambda kinds: st.permutations([event for kind in kinds for event in kind]))


def as_bytes(found):
    return {path: orjson.dumps(view) for path, view in found.items()}


@given(cards)
def test_every_round_is_zero_sum(margins):
    for row in match(schedule(30), *fought(*margins))["timeline"]:
        assert row["home_wpa"] + row["away_wpa"] == 0


@given(cards)
def test_the_swings_of_a_whole_match_add_up_to_its_outcome_less_a_half(margins):
    timeline = match(schedule(len(margins)), *fought(*margins))["timeline"]
    outcome = 0.5 if sum(margins) == 0 else sum(margins) > 0
    assert fsum(row["home_wpa"] for row in timeline) == pytest.approx(outcome - 0.5, abs=1e-9)


@given(cards)
def test_neither_corner_has_an_edge(margins):
    home = match(schedule(30), *fought(*margins))
    away = match(schedule(30), *fought(*(-margin for margin in margins)))
    assert home["home_wp"] + away["home_wp"] == 1
    for one, other in zip(home["timeline"], away["timeline"], strict=True):
        assert one["home_wpa"] == pytest.approx(other["away_wpa"], abs=1e-15)
        assert one["leverage"] == other["leverage"]


@given(logs, st.randoms(use_true_random=False))
def test_order_of_arrival_and_repeats_show_in_no_view(log, random):
    # Of two versions with one revision the later stands, by design: keep one of each.
    distinct = list({(e.subject, e.fact, e.revision): e for e in log}.values())
    shuffled = random.sample(distinct * 2, 2 * len(distinct))
    assert as_bytes(views(*shuffled)) == as_bytes(views(*distinct))


@settings(max_examples=100)
@given(logs, st.randoms(use_true_random=True))
def test_live_scoring_agrees_with_the_plain_fold_however_its_steps_fall(log, random):
    bench = Bench()
    for event in log:
        bench.send([event])
        while random.random() < 0.75:
            random.choice([bench.scorer.step, bench.summariser.step] * 5 + [bench.restart])()
    bench.settle()
    bench.review()
    stored = {key for key in bench.data if key.startswith(b"test:seasons")}
    assert len(stored) == sum(path.startswith("seasons") for path in views(*log))
    bench.check(log)


@given(logs, numbers)
def test_what_is_held_shows_in_no_view_but_its_match(log, through):
    def beyond_matches(events):
        found = views(*events, *(hold(through, match_id=one, revision=3) for one in MATCH_IDS))
        return {path: view for path, view in found.items() if "/matches/" not in path}

    def otherwise(event):
        if event.type != "round_result" or event.round <= through:
            return event
        other = {"home_points": 9, "home_fighter": "Spy", "method": "award", "gender": "Secret"}
        return event.model_copy(update=other)

    assert beyond_matches(log) == beyond_matches(map(otherwise, log))


@given(logs)
def test_every_view_has_exactly_its_documented_fields(log):
    for path, view in views(*log).items():
        if path.startswith("seasons/"):
            (adapter,) = [found for key, found in ADAPTERS.items() if re.fullmatch(key, path)]
            assert adapter.validate_python(view, strict=True) == view
            assert not re.search(rb"-0\.0[,}]", orjson.dumps(view))
