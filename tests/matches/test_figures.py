"""A fighter's record, WAR and splits, and the figures that allow for their opponents."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundcast.models.matches.season.war import war_scale
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.wp_tables.checks import PUBLISHED_RECIPE
from roundcast.wp_tables.library import Library, shipped_table
from roundcast.wp_tables.table import build_table
from tests.matches.feed import fighters, fought, pick, result, schedule, views

REPLACEMENT, POINT = -0.1129, 0.06196


def bouts(*rounds):
    """Each is a home fighter, an away fighter and the margin."""
    return [schedule(99)] + [
        result(number, margin, home_fighter=home, away_fighter=away)
        for number, (home, away, margin) in enumerate(rounds, 1)
    ]


def test_a_record_counts_credited_rounds_only():
    methods = {1: "decision", 2: "knockdown", 3: "two knockdowns", 4: "KO/TKO", -4: "ko", 0: None}
    rounds = [result(n, margin, method=methods[margin]) for n, margin in enumerate(methods, 1)]
    rows = fighters(schedule(), *rounds, result(7, 4, method="TKO (DQ)"))
    assert rows["ann"]["record"] == {"wins": 4, "losses": 1, "draws": 1}
    assert pick(rows["ann"], "points_for points_against net_points") == (10, 4, 6)
    assert pick(rows["ann"], "net_points_per_round knockouts knockdowns") == (1.0, 1, 2)
    assert pick(rows["ann"], "rounds round_wins") == (7, 5)
    assert pick(rows["bea"], "net_points knockouts knockdowns") == (-6, 1, 0)
    assert rows["ann"]["war"] == pytest.approx((1 - REPLACEMENT) * 6 * POINT, abs=1e-4)
    assert rows["bea"]["war"] == pytest.approx((-1 - REPLACEMENT) * 6 * POINT, abs=1e-4)


def test_a_disqualification_alone_gives_no_rate():
    ann = fighters(schedule(), result(1, 4, method="dq"))["ann"]
    assert pick(ann, "net_points_per_round streak war adjusted_net_points") == (None, 0, 0, 0)
    assert pick(ann, "strength_of_schedule adjusted_net_points_error") == (None, None)


@pytest.mark.parametrize(
    ("methods", "counted"),
    [
        (["KO", "t.k.o.", "W - KO/TKO", "Knockout", "RSC", "TKO (three knockdowns)"], (6, 0)),
        (["Knockdown", "2x KD", "2xKD", "KDx2", "W - Double Knockdown", "knock-down"], (0, 6)),
        (["decision", "Okoro by points", "walkover", "", None], (0, 0)),
    ],
)
def test_a_finish_is_read_from_the_method_however_it_is_written(methods, counted):
    rounds = [result(number, 4, method=method) for number, method in enumerate(methods, 1)]
    assert pick(fighters(schedule(), *rounds)["ann"], "knockouts knockdowns") == counted


@pytest.mark.parametrize(
    ("margins", "streak"), [((-1, 1, 2, 1), 3), ((1, -1, -4), -2), ((1, 1, 0), 0), ((1, 0, 1), 1)]
)
def test_a_streak_runs_up_to_the_latest_round(margins, streak):
    rows = fighters(schedule(), *fought(*margins), result(9, -4, method="dq"))
    assert (rows["ann"]["streak"], rows["bea"]["streak"]) == (streak, -streak)


def test_the_shipped_table_gives_the_leagues_replacement_level():
    replacement, point = war_scale(shipped_table())
    assert (round(replacement, 4), round(point, 5)) == (REPLACEMENT, POINT)


def test_each_round_has_the_war_of_its_own_table(tmp_path):
    # One round, won by a point either way: a lead of -1 wins one in four, and 0 one in two.
    changes = {"name": "coin", "rounds": 1, "margin_counts": {-1: 1, 1: 1}, "gamma": 1.0}
    table = build_table(PUBLISHED_RECIPE.model_copy(update=changes | {"mean_swing": 0.5}))
    library = Library(tmp_path)
    library.add(table)
    events = [schedule(), *fought(1), schedule(1, match_id="2", table="coin")]
    ann = score([*events, *fought(1, match_id="2")], Rules(library))["seasons/2026/fighters/ann"]
    coin = (1 + (0.5 - 0.294) / 0.25) * 0.5
    assert ann["war"] == pytest.approx((1 - REPLACEMENT) * POINT + coin, abs=1e-4)


def test_strength_of_schedule_leaves_out_the_fighters_own_rounds():
    rounds = ("A", "B", 4), ("A", "B", 1), ("A", "C", 1), ("B", "C", 2), ("D", "B", 1)
    rows = fighters(*bouts(*rounds, ("A", "E", 1), ("F", "G", 1)))
    # A met B twice, who made (2 - 1) / 2 elsewhere, and C once, who made -2. E met nobody else.
    assert rows["a"]["strength_of_schedule"] == pytest.approx((2 * 0.5 - 2) / 3)
    assert rows["e"]["strength_of_schedule"] == pytest.approx((4 + 1 + 1) / 3)
    assert rows["f"]["strength_of_schedule"] is None


def test_adjusted_net_points_of_two_fighters():
    # [[7, -2], [-2, 7]] t = [4, -4], so t = 4/9. Its inverse has 7/45 on the diagonal.
    ann, bea = fighters(schedule(), *fought(1, 3)).values()
    variance = (1**2 + 3**2 - 2 * 4 * 4 / 9) / 2
    assert (ann["adjusted_net_points"], bea["adjusted_net_points"]) == (0.4444444444, -0.4444444444)
    assert ann["adjusted_net_points_error"] == pytest.approx((variance * 7 / 45) ** 0.5)


people = st.sampled_from("abcdefgh")


@given(st.lists(st.tuples(people, people, st.integers(-4, 4)), min_size=1, max_size=60))
def test_adjusted_net_points_are_the_ridge_solution(rounds):
    rows = fighters(*bouts(*rounds))
    x = np.array([[(one == home) - (one == away) for one in rows] for home, away, _ in rounds])
    y = np.array([margin for _, _, margin in rounds])
    solved = np.linalg.solve(x.T @ x + 5 * np.eye(len(rows)), x.T @ y)
    assert [row["adjusted_net_points"] for row in rows.values()] == pytest.approx(solved, abs=1e-9)


def test_a_fighters_rounds_are_split_by_each_category():
    regular = [result(9, 1, phase="Money", gender="F"), result(1, -2, phase="Launch", gender="W")]
    playoffs = [result(17, 4, phase="MONEY", weight_class="N/A", method="ko", match_id="0")]
    final = schedule(match_id="0", stage="playoffs", date="2026-09-01")
    splits = views(schedule(), *regular, final, *playoffs)["seasons/2026/fighters/ann"]["splits"]
    assert {
        dimension: [pick(row, "key name rounds net_points knockouts") for row in rows]
        for dimension, rows in splits.items()
    } == {
        "stage": [("regular", "Regular season", 2, -1, 0), ("playoffs", "Playoffs", 1, 4, 1)],
        "gender": [("female", "Female", 2, -1, 0)],
        "weight_class": [],
        "phase": [("launch", "Launch", 1, -2, 0), ("money", "MONEY", 2, 5, 1)],
    }
