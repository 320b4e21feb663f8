"""One match. Probabilities come from the league's published grid and reference values."""

import pytest

from tests.matches.feed import (
    award,
    fighters,
    fought,
    hold,
    match,
    pick,
    result,
    schedule,
    status,
    views,
    void,
)


def grid(percent):
    return pytest.approx(percent / 100, abs=0.0005)


def test_a_scheduled_match_starts_even_over_the_tables_usual_length():
    view = match(schedule(None))
    assert pick(view, "status rounds rounds_left home_wp") == ("scheduled", 24, 24, 0.5)
    assert pick(view, "stage table warnings") == ("regular", "tbl-2026.1", [])
    assert round(view["leverage"], 3) == 1.319


def test_the_biggest_round_of_2026_is_worth_half_a_win():
    row = match(schedule(), *fought(-2, *[0] * 14, 4))["timeline"][-1]
    assert pick(row, "round rounds_left home_score away_score") == (16, 8, 4, 2)
    assert pick(row, "home_wp_before home_wp_after") == (grid(25.4), grid(75.5))
    assert (round(row["home_wpa"], 6), round(row["away_wpa"], 6)) == (0.500265, -0.500265)


@pytest.mark.parametrize(
    ("rounds_left", "wpa"), [(24, 0.08), (20, 0.09), (12, 0.12), (8, 0.14), (4, 0.2), (1, 0.5)]
)
def test_a_one_point_win_in_a_tied_match_grows_as_rounds_run_out(rounds_left, wpa):
    row = match(schedule(), *fought(*[0] * (24 - rounds_left), 1))["timeline"][-1]
    assert round(row["home_wpa"], 2) == wpa


def test_a_round_has_the_leverage_of_the_state_before_it():
    view = match(schedule(5), *fought(3, -1))
    assert round(view["timeline"][1]["leverage"], 3) == 1.001


def test_next_round_gives_the_odds_after_each_possible_margin():
    outcomes = match(schedule(3), *fought(1))["next_round"]
    assert [outcome["margin"] for outcome in outcomes] == list(range(-4, 5))
    expected = [0.6, 1.4, 21.1, 50, 78.9, 98.6, 99.4, 99.8, 100]
    assert [outcome["home_wp"] for outcome in outcomes] == list(map(grid, expected))
    assert outcomes[5]["probability"] == 1134 / 2628


def test_ten_nine_scores_like_one_nil():
    view = match(schedule(), result(1, 0, home_points=10, away_points=9))
    assert pick(view, "home_score away_score warnings") == (10, 9, [])
    assert round(view["home_wp"], 6) == 0.581752


def test_a_21_round_match_counts_down_from_21():
    assert match(schedule(21), *fought(1))["home_wp"] == grid(58.8)
    assert match(schedule(21), *fought(*[1] * 21))["status"] == "final"


def test_a_scoreless_round_is_credited_and_helps_the_leader():
    row = match(schedule(4), *fought(2, 0))["timeline"][1]
    assert pick(row, "credited home_wpa") == (True, pytest.approx(0.895 - 0.881, abs=0.001))


def test_a_lost_round_can_raise_the_leaders_chance():
    row = match(schedule(3), *fought(4, 0, -1))["timeline"][2]
    assert row["home_wpa"] == grid(0.2)


def test_a_margin_never_seen_counts_in_full_with_a_warning():
    view = match(schedule(), *fought(10))
    assert view["home_wp"] == grid(97.3)
    assert "round 1 has a margin of 10" in view["warnings"][0]


@pytest.mark.parametrize(
    "fields",
    [
        *({"method": text} for text in ("dq", "DQ", "D.Q.", "D/Q", "DSQ", "ＤＱ", "W-DQ")),
        *({"method": text} for text in ("Disqualification", "win by DQ (low blows)")),
        *({"away_fighter": name} for name in (None, "", "  ", "N/A", "n/a")),
    ],
)
def test_a_dq_or_an_unnamed_fighter_moves_the_score_and_credits_nobody(fields):
    view = match(schedule(1), result(1, 1, **fields))
    assert pick(view, "home_score home_wp") == (1, 1)
    assert repr(pick(view["timeline"][0], "credited home_wpa away_wpa")) == "(False, 0.0, 0.0)"


@pytest.mark.parametrize("method", ["tko", "headquarters", "no DQ", "awarded on cards", None])
def test_any_other_method_is_kept_and_ordinary(method):
    row = match(schedule(), result(1, 1, method=method))["timeline"][0]
    assert pick(row, "method credited") == (method, True)


def test_a_missing_round_is_still_to_be_fought():
    view = match(schedule(), result(1, 1), result(4, 1))
    assert pick(view, "rounds_left missing_rounds home_wp") == (22, [2, 3], grid(66.3))
    assert [row["rounds_left"] for row in view["timeline"]] == [23, 22]


def test_voiding_a_round_reopens_a_final_match():
    view = match(schedule(3), *fought(1, 2, -1), void(2))
    assert pick(view, "status winner missing_rounds home_wp") == ("live", None, [2], 0.5)


def test_a_correction_rescores_every_later_round():
    view = match(schedule(3), result(1, -1, revision=2), *fought(1, -1))
    assert [row["home_wp_after"] for row in view["timeline"]] == [grid(22.4), grid(1.4)]
    assert [row["revision"] for row in view["timeline"]] == [2, 1]


def test_an_award_changes_the_official_result_and_no_probability():
    view = match(schedule(2), *fought(1, 1), award(3, 0, 5, method="Award"))
    assert pick(view, "home_score away_score home_wp competitive_winner") == (2, 0, 1, "home")
    assert pick(view, "official_home_score official_away_score winner") == (2, 5, "away")
    assert (len(view["timeline"]), view["warnings"], view["missing_rounds"]) == (2, [], [])
    assert view["awards"] == [{"round": 3, "revision": 1, "home_points": 0, "away_points": 5}]


def test_an_award_under_a_scheduled_number_leaves_that_round_to_be_fought():
    view = match(schedule(2), result(1, 1), award(2, 1, 0))
    assert pick(view, "status rounds_left") == ("live", 1)
    assert "round 2 is an award" in view["warnings"][0]


def test_a_round_beyond_the_schedule_waits_until_the_schedule_is_corrected():
    events = [schedule(2), *fought(1, -1, 1)]
    assert pick(match(*events), "status winner home_score") == ("final", "draw", 1)
    assert "round 3 is beyond the 2 scheduled" in match(*events)["warnings"][0]
    assert pick(match(*events, schedule(3)), "winner warnings") == ("home", [])


def test_rounds_without_a_schedule_wait_for_it():
    view = match(*fought(1))
    assert pick(view, "status home rounds home_wp timeline") == ("waiting", None, None, None, [])
    assert fighters(*fought(1)) == {}


def test_a_hold_shows_nothing_of_later_rounds_or_a_ruling_but_the_round_numbers():
    shown = [schedule(3), result(1, 1), hold(1)]
    secret = [result(3, -9, away_fighter="Cy"), result(4, 1), award(5, 1, 0), status("official")]
    before, after = views(*shown), views(*shown, *secret)
    assert after["seasons/2026/matches/1"].pop("held_rounds") == [3, 4, 5]
    assert before["seasons/2026/matches/1"].pop("held_rounds") == []
    assert after == before
    assert match(*shown)["hold_through_round"] == 1


def test_releasing_a_hold_shows_everything():
    events = [schedule(2), *fought(1, 1), status("official")]
    assert views(*events, hold(0), hold(None)) == views(*events)


@pytest.mark.parametrize(
    ("named", "winner", "home_wp"), [(None, "home", 1), ("away", "away", 0), ("draw", "draw", 0.5)]
)
def test_a_match_made_official_early_jumps_to_its_result_and_nobody_is_credited(
    named, winner, home_wp
):
    events = [schedule(), *fought(1), status("official", named)]
    view = match(*events)
    assert pick(view, "status winner home_wp") == ("official", winner, home_wp)
    assert pick(view, "leverage next_round") == (0, [])
    assert round(fighters(*events)["ann"]["wpa"], 6) == 0.081752


def test_with_all_rounds_fought_the_odds_follow_the_ring_and_not_the_ruling():
    view = match(schedule(1), *fought(1), status("official", "away"))
    assert pick(view, "winner home_wp") == ("away", 1)


def test_open_undoes_a_ruling():
    events = [schedule(1), *fought(1)]
    assert views(*events, status("cancelled"), status("open", "away")) == views(*events)


def test_an_abandoned_match_keeps_its_wpa_and_has_no_winner():
    events = [schedule(), *fought(1), status("abandoned", "home")]
    assert pick(match(*events), "status winner home_wp") == ("abandoned", None, None)
    assert round(fighters(*events)["ann"]["wpa"], 6) == 0.081752


def test_a_cancelled_match_counts_nowhere():
    found = views(schedule(1), *fought(1), status("cancelled"))
    assert pick(found["seasons/2026/matches/1"], "status winner timeline") == (
        "cancelled",
        None,
        [],
    )
    assert found["seasons/2026/fighters"]["fighters"] == found["seasons/2026/teams"]["teams"] == []


def test_an_unknown_table_keeps_the_score_and_adds_nothing_to_fighters():
    events = [schedule(2, table="nope"), *fought(1, 1)]
    view = match(*events)
    assert pick(view, "home_score winner home_wp leverage") == (2, "home", None, None)
    assert pick(view["timeline"][0], "home_wp_after home_wpa leverage") == (None, None, None)
    assert "'nope' is unknown" in view["warnings"][0]
    assert fighters(*events) == {}


def test_one_name_in_both_corners_is_pointed_out():
    assert "both corners" in match(schedule(), result(1, 1, away_fighter="ANN"))["warnings"][0]
