"""The built-in rating, forecast and Fight IQ."""

import math

import pytest

from roundcast.simulation.mma import simulate_mma
from tests.mma.feed import POOL, bout, fighter, profile_of, snapshots_of, views_of

approx = pytest.approx


def red_chances(events):
    shown = (each for view in views_of(events).values() for each in view.get("snapshots", ()))
    return {each["bout_id"]: each["win_probability"] for each in shown if each["corner"] == "red"}


def test_two_debutants_enter_at_fifty_and_even_odds():
    (first,) = snapshots_of([bout(0, "A")])
    assert (first["rating_before"], first["opponent_rating"]) == (50, 50)
    assert first["win_probability"] == 0.5


def test_a_rating_moves_by_the_performance_times_the_doubt():
    constants = {"points": 10, "debut_variance": 2, "clear_win": 0.3, "finish": 0.2}
    constants |= {"strikes": 1, "accuracy": 1, "takedowns": 0.2, "control": 0.5}
    red, blue = (
        fighter("A", stats=(30, 40, 0, 4, 4, 150)),
        fighter("B", stats=(10, 40, 0, 1, 4, 30)),
    )
    events = [bout(0, red, blue, method="ko", duration_seconds=420)]
    performance = 0.3 + 0.2 + 20 / 50 + 20 / 50 + 0.2 * (2 - 1) + 0.5 * 2 / 10
    step = 10 * performance * 2 / (2 + 2 + 1)
    assert profile_of(events, rating=constants)["rating"] == approx(50 + step)
    assert profile_of(events, "b", rating=constants)["rating"] == approx(50 - step)


def test_without_statistics_every_win_raises_the_rating_and_a_split_decision_less():
    ratings = [each["rating"] for each in snapshots_of([bout(day, "A") for day in range(30)])]
    assert ratings == sorted(set(ratings))
    assert 50 < profile_of([bout(0, "A", decision="split")])["rating"] < ratings[0]


def test_age_shapes_the_forecast_but_not_the_rating():
    young, old = fighter("A", born="1996-01-01"), fighter("B", born="1984-01-01")
    (aged,) = snapshots_of([bout(0, young, old)], forecast={"age": -0.1})
    assert aged["win_probability"] == approx(1 / (1 + math.exp(-1.2)))
    assert aged["rating"] == profile_of([bout(0, "A")])["rating"]


def test_swapping_corners_gives_the_complement():
    events = simulate_mma(seed=3, pool="test", bouts=200)
    other = {"red": "blue", "blue": "red"}
    swapped = [
        each.model_copy(update={"red": each.blue, "blue": each.red, "result": other[each.result]})
        for each in events
    ]
    complements = {key: 1 - chance for key, chance in red_chances(events).items()}
    assert red_chances(swapped) == approx(complements, abs=1e-12)
    assert max(complements.values()) > 0.7


def test_nothing_that_happens_in_a_bout_feeds_its_forecast():
    *earlier, last = simulate_mma(seed=3, pool="test", bouts=200)
    upset = {"result": "no_contest", "method": "dq", "rounds": 1, "duration_seconds": 1.0}
    upset["red"] = last.red.model_copy(update={"stats": None})
    assert red_chances([*earlier, last.model_copy(update=upset)]) == red_chances([*earlier, last])


def test_an_absurd_count_leaves_every_figure_in_range():
    absurd = fighter("A", stats=(10**6,) * 7), fighter("B", stats=(0,) * 7)
    events = [bout(day, *absurd, rounds=1, duration_seconds=0) for day in range(40)]
    for snapshot in snapshots_of(events) + snapshots_of(events, "b"):
        assert 0 < snapshot["win_probability"] < 1
        figures = [snapshot["rating"], snapshot["goat"], *snapshot["components"].values()]
        assert all(0 <= figure <= 100 for figure in figures if figure is not None)


def test_the_feeds_rating_is_used_when_given_and_the_profile_says_so():
    events = [bout(0, fighter("A", 81), "B")]
    given, own = (views_of(events)[f"{POOL}/athletes/{name}"] for name in "ab")
    assert (given["rating"], given["rating_source"]) == (81, "feed")
    assert own["rating_source"] == "roundcast"
    assert snapshots_of(events, "b")[0]["opponent_rating"] == 81
    assert snapshots_of(events, built_in_ratings=False)[0]["win_probability"] is None


def test_fight_iq_needs_three_earlier_bouts_with_statistics():
    corners = fighter("A", stats=(30, 50, 0, 3, 5)), fighter("B", stats=(20, 50, 0, 0, 5))
    events = [bout(day, *corners, rounds=3) for day in range(4)]
    # Padded, A lands 112.5 strikes of 200 and 10.9 takedowns of 20, and allows 82.5 and 1.9.
    expected = 0.3 * 87.5 + 0.3 * 62.5 + 0.2 * 77.5 + 0.2 * 97.5
    shown = [each["components"]["fight_iq"] for each in snapshots_of(events)]
    assert shown == [None, None, None, approx(expected)]
    assert profile_of(events)["fight_iq_source"] == "roundcast"
