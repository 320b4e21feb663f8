"""Who fights next, from plans entered beforehand."""

from tests.matches.feed import fighters, fought, hold, match, plan, result, schedule, status, views

PLANS = [plan(3, "Gil", "Hal"), plan(2, "Ed", "Flo"), plan(1)]


def to_come(*events):
    view = match(*events)
    following = view["next_fighters"]
    return following and following["round"], [pairing["round"] for pairing in view["line_up"]]


def test_the_next_fighters_have_ids_and_a_weight_class():
    view = match(schedule(), plan(1, "Ana Núñez", away_fighter_id="d7", weight_class="middle"))
    assert view["next_fighters"] == {
        "round": 1,
        "home_fighter": "Ana Núñez",
        "away_fighter": "Di",
        "home_fighter_id": "ana-núñez",
        "away_fighter_id": "d7",
        "weight_class": "middle",
        "gender": None,
    }


def test_the_line_up_moves_on_with_the_rounds_on_air_and_comes_back_to_a_gap():
    assert to_come(schedule(3), *PLANS, *fought(1)) == (2, [2, 3])
    assert to_come(schedule(3), *PLANS, *fought(1, 1), hold(1)) == (2, [2, 3])
    assert to_come(schedule(3), *PLANS, result(2, 1)) == (3, [1, 3])
    assert to_come(schedule(3), *PLANS, result(2, 1), result(3, 1)) == (1, [1])


def test_a_blank_plan_clears_its_round():
    assert to_come(schedule(), *PLANS, plan(1, None, "N/A")) == (None, [2, 3])


def test_nobody_fights_beyond_the_schedule_or_after_the_end():
    assert to_come(schedule(2), *PLANS) == (1, [1, 2])
    assert to_come(schedule(3), *PLANS, status("abandoned")) == (None, [])


def test_a_plan_makes_no_match_and_credits_nobody():
    assert views(*PLANS) == views()
    assert fighters(schedule(), *PLANS, result(1, 1, home_fighter=None, away_fighter=None)) == {}
