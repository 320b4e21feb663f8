"""Each component against a calculation by hand, with the engine off."""

import math
from itertools import count

import pytest

from tests.mma.feed import bout, fighter, profile_of

approx = pytest.approx
UNADJUSTED = {"eras": {"adjust": False}}


def profile(events, **parameters):
    return profile_of(events, built_in_ratings=False, **parameters)


def career(*rows):
    """A bout a year: own rating, the opponent's, the result and any other fields."""
    return [
        bout(366 * year, fighter("A", own), fighter(f"o{year}", other), result, **dict(*fields))
        for year, (own, other, result, *fields) in enumerate(rows)
    ]


FIVE = career(
    (50, 45, "red", {"method": "ko"}),
    (56, 60, "red", {"method": "submission"}),
    (62, 70, "blue", {"method": "ko"}),
    (56, 55, "draw"),
    (66, None, "red", {"method": "decision"}),
)


def test_peak_blends_own_rating_and_results_when_there_is_no_fight_iq():
    # Own ratings average 58. Results are worth 55, 70, 30, 33 and 45 + 10: 48.6 on average.
    level = (60 * 58 + 25 * 48.6) / 85
    assert profile(FIVE)["components"]["peak"] == approx(100 * (level - 40) / 40)


def test_peak_is_the_best_window_and_means_are_over_the_values_known():
    prime = [bout(0, fighter("A", 70, fight_iq=80))] + [bout(day, "A") for day in range(1, 5)]
    decline = [bout(day, fighter("A", 40), result="blue") for day in range(5, 12)]
    # 0.6 × 70 + 0.25 × 55 + 0.15 × 80 = 67.75
    assert profile(prime + decline)["components"]["peak"] == approx(69.375)


def test_without_an_own_rating_there_is_no_peak_and_no_goat():
    unrated = profile([bout(day, "A") for day in range(6)])
    assert (unrated["components"]["peak"], unrated["goat"], unrated["rating"]) == (None,) * 3
    assert unrated["insufficient"] == ["peak", "dominance", "fight_iq"]


def test_resume_values_wins_by_tier_and_title_wins_half_as_much_again():
    events = career(
        (None, 70, "red", {"title": "interim"}),
        (None, 60, "red"),
        (None, 50, "red", {"title": "undisputed"}),
        (None, 49.9, "red"),
        (None, None, "red"),
        (None, 90, "draw"),
    )
    points = 4 * 1.5 + 2 + 1 * 1.5 + 0.4 + 0.25
    assert profile(events)["components"]["resume"] == approx(100 * (1 - math.exp(-points / 30)))


def title(day, red, blue=None, result="red", division="Lightweight", belt="undisputed"):
    return bout(day, red, blue, result, division=division, title=belt)


def test_championship_counts_each_title_fight_once():
    events = [
        title(0, "A", belt="interim"),
        title(100, "A"),
        title(200, "A", division="LIGHT WEIGHT"),
        title(250, "A", result="no_contest"),
        title(300, "A", "Challenger", "draw"),
        title(400, "A", division="Welterweight"),
        title(2000, "A", result="blue"),
    ]
    champion, years = profile(events), 200 / 365.25 + 2
    assert champion["titles"] == {
        "championship_wins": 2,
        "interim_wins": 1,
        "defenses": 2,
        "losses": 1,
        "longest_streak": 2,
        "years": approx(years),
        "divisions": ["Lightweight", "Welterweight"],
    }
    points = (2 * 12 + 5 + 2 * 7 + 2 * 2 + 4 * years + 12) * (0.7 + 0.3 * 5 / 6)
    assert champion["components"]["championship"] == approx(100 * (1 - math.exp(-points / 60)))
    assert profile_of(events, "challenger")["titles"]["losses"] == 1


def test_a_vacated_belt_stops_counting_and_must_be_won_again():
    events = [
        title(0, "A"),
        title(100, "A"),
        title(300, "B"),
        title(500, "A", "B"),
        title(600, "A"),
    ]
    titles = profile(events)["titles"]
    assert (titles["championship_wins"], titles["defenses"], titles["longest_streak"]) == (2, 2, 1)
    assert titles["years"] == approx(200 / 365.25)


def test_dominance_scales_each_part_and_shrinks_toward_fifty():
    own, other = (45, 90, 1, 3, 5, 300), (30, 75, 0, 0, 1, 100)
    events = [bout(0, fighter("A", stats=own), fighter("B", stats=other), rounds=3)]
    # +5 strikes and +1 takedown a round, 75% of control, +10 points of accuracy, 60% defense.
    parts = 0.3 * 60 + 0.15 * (100 + 200 / 3 + 275 / 3 + 500 / 7) + 0.1 * 500 / 7
    assert profile(events)["components"]["dominance"] == approx(50 + (parts - 50) / 3)


def test_dominance_leaves_out_what_a_bout_cannot_show():
    idle = (0, 0, 0, 0, None, 0)
    corners = fighter("A", stats=idle), fighter("B", stats=idle)
    parts = (30 * 40 + 15 * 100 / 3 + 15 * 100 / 3) / 60
    assert profile([bout(0, *corners, rounds=1)])["components"]["dominance"] == approx(
        50 + (parts - 50) / 3
    )
    assert profile([bout(0, *corners)])["components"]["dominance"] is None


_FOES = count()


def lopsided(day, lead, division, name="X", result="red"):
    red, blue = fighter(name, stats=(lead, 0, 0, 0)), fighter(f"Y{next(_FOES)}", stats=(0, 0, 0, 0))
    return bout(day, red, blue, result, rounds=1, division=division)


@pytest.mark.parametrize(
    ("samples", "parameters", "lead"),
    [
        ([lopsided(0, 20, "Flyweight") for _ in range(30)], {}, 5 * 11.2 / 20),
        ([lopsided(0, 20, "Flyweight") for _ in range(30)], UNADJUSTED, 5),
        ([lopsided(0, 20, "Flyweight") for _ in range(29)], {}, 5),
        ([lopsided(1, 20, "Flyweight") for _ in range(30)], {}, 5),
        ([lopsided(-731, 20, "Flyweight") for _ in range(30)], {}, 5),
        ([lopsided(0, 20, "Flyweight", result="no_contest") for _ in range(30)], {}, 5),
        ([lopsided(0, *each) for each in [(10, "Flyweight"), (70, None)] * 15], {}, 5 * 11.2 / 50),
        ([lopsided(0, *each) for each in [(10, "Flyweight"), (70, None)] * 30], {}, 5 * 11.2 / 10),
    ],
    ids=["on", "off", "too few", "same date", "earlier era", "no contests", "era", "division"],
)
def test_a_differential_is_judged_against_earlier_dates_of_its_era(samples, parameters, lead):
    parts = (30 * 4 * (lead + 10) + 15 * 100 / 3 + 15 * 100 / 3) / 60
    judged = profile([*samples, lopsided(1, 5, "Flyweight", "A")], **parameters)
    assert judged["components"]["dominance"] == approx(50 + (parts - 50) / 3)


def test_longevity_weighs_its_six_parts_the_same():
    # 5 fights in 5 seasons, 2 strong opponents of whom 1 elite, no belt, 2 strong entries.
    parts = 5 / 25 + 5 / 12 + 2 / 12 + 1 / 6 + 0 + 2 / 15
    assert profile(FIVE)["components"]["longevity"] == approx(100 * parts / 6)


def test_consistency_blends_spread_damped_wins_drops_and_equals():
    spread = math.sqrt((64 + 4 + 16 + 4 + 64) / 5)
    damped = (1 + 1 + 0.5 * (0 + 0.5 + 1)) / 3.5
    # One drop in four pairs. Against equals: two wins and a draw.
    expected = 0.35 * 10 * (12 - spread) + 35 * damped + 0.2 * 37.5 + 10 * 2.5 / 3
    assert profile(FIVE)["components"]["consistency"] == approx(expected)
    assert profile(FIVE[:3])["components"]["consistency"] is None


def test_ratings_exactly_five_apart_are_equals_and_no_drop():
    ratings = enumerate([65.4, 60.4, 65.4, 60.4])
    events = [bout(day, fighter("A", own), fighter("B", 60.4), "red") for day, own in ratings]
    events += [bout(4, fighter("A", 65.4), fighter("B", 60.4), "blue")]
    spread = math.sqrt((3 * 2**2 + 2 * 3**2) / 5)
    damped = (1 + 1 + 0.5 * (1 + 1 + 0)) / 3.5
    expected = 0.35 * 10 * (12 - spread) + 35 * damped + 20 + 10 * 4 / 5
    assert profile(events)["components"]["consistency"] == approx(expected)


def test_finishing_shrinks_the_rate_and_counts_finishes_of_the_strong():
    rate = (2 + 3 * 0.35) / (3 + 3)
    expected = 40 * (rate - 0.1) / 0.7 + 30 * 2 / 12 + 30 * 1 / 6
    assert profile(FIVE)["components"]["finishing"] == approx(expected)


def test_a_no_contest_counts_only_as_a_fight_a_season_and_the_latest_fight_iq():
    before = profile(FIVE)["components"]
    after = profile([*FIVE, bout(3000, fighter("A", 99, fight_iq=61), None, "no_contest")])
    longevity = approx(before["longevity"] + 100 * (1 / 25 + 1 / 12) / 6)
    assert after["components"] == before | {"longevity": longevity, "fight_iq": 61}
    assert after["record"] == {"wins": 3, "losses": 1, "draws": 1, "no_contests": 1}
    assert after["fight_iq_source"] == "feed"


def test_fight_iq_is_never_an_older_value():
    events = [bout(0, fighter("A", fight_iq=80)), bout(1, "A")]
    assert profile(events)["components"]["fight_iq"] is None


def test_the_weight_of_missing_components_is_redistributed():
    shown = profile(FIVE)
    weights = {"peak": 20, "resume": 22, "championship": 20, "longevity": 10}
    weights |= {"consistency": 6, "finishing": 5}
    points = {name: shown["components"][name] * weight / 83 for name, weight in weights.items()}
    assert shown["insufficient"] == ["dominance", "fight_iq"]
    assert shown["goat"] == approx(sum(points.values()))
    assert shown["contributions"] == approx(points | {"dominance": None, "fight_iq": None})
    assert (shown["weights"]["peak"], shown["weights"]["dominance"]) == (approx(2000 / 83), 0)


def test_there_is_no_goat_under_five_bouts_with_a_result():
    assert profile([*FIVE[:4], bout(3000, "A", None, "no_contest")], peak_window=3)["goat"] is None


def test_evidence_strength_is_the_share_of_the_data_that_is_there():
    events = [*FIVE, bout(3000, "A", title="none")]
    expected = 25 * 6 / 15 + 0 + 20 * 4 / 6 + 10 * 5 / 6 + 0 + 10 * 1 / 6
    assert profile(events)["evidence_strength"] == approx(expected)
    assert profile([bout(0, "A", None, "no_contest")])["evidence_strength"] == approx(25 / 15)
