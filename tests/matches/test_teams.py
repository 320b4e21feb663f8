"""Team ids, the order of the standings, teams' pages and a season's highlights."""

import pytest

from roundcast.simulation.season import simulate_season
from tests.matches.feed import award, fought, match, pick, result, schedule, status, views

SEASON = "seasons/2026"


def season(*scores, **fields):
    """Matches of one round, in order of date: `"A 3-1 B"`."""
    events = []
    for day, score in enumerate(scores, 1):
        home, points, away = score.split()
        scored = dict(zip(["home_points", "away_points"], map(int, points.split("-")), strict=True))
        ids = {"match_id": f"{fields.get('stage', '')}{100 - day}"}
        events += [schedule(1, home=home, away=away, date=f"2026-05-{day:02}", **ids, **fields)]
        events += [result(1, 0, **scored, **ids)]
    return events


def order(events, table="teams"):
    return "".join(row["name"] for row in views(*events)[f"{SEASON}/{table}"]["teams"])


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        # A and B are 1-1, and B's point difference is better.
        ("A 1-0 B, B 9-0 Y, X 1-0 A", "XABY"),
        # A, B and C are 2-2. C beat both, then B beat A: the reverse of their differences.
        (
            "C 1-0 A, C 1-0 B, B 1-0 A, A 9-0 Y, A 9-0 Y, B 5-0 Y, X 1-0 B, X 1-0 C, X 1-0 C",
            "XCBAY",
        ),
        # Each beat one other, so the differences decide: C +2, A 0, B -2.
        ("A 1-0 B, B 1-0 C, C 3-0 A", "CBA"),
        # A beat B but never met C, so nobody goes first, and B's difference beats A's.
        ("A 1-0 B, X 1-0 A, B 3-0 Y, C 9-0 Y, X 1-0 C", "XCBAY"),
        # Two wins in three meetings are enough.
        ("A 1-0 B, A 1-0 B, B 9-0 A, X 1-0 A, B 1-0 Y", "XABY"),
        # One each is not.
        ("A 1-0 B, B 2-0 A", "BA"),
        # Then points for, and the name.
        ("A 1-0 Y, B 5-4 X, C 1-0 Z", "BACXYZ"),
    ],
)
def test_teams_level_on_record_go_by_their_meetings_and_then_by_points(scores, expected):
    assert order(season(*scores.split(", "))) == expected


def test_each_stage_has_its_own_standings_and_meetings():
    regular = season("A 1-0 B", "A 1-0 C")
    assert order(regular, "standings/playoffs") == ""
    both = regular + season("B 1-0 A", "B 1-0 A", stage="playoffs")
    tables = "standings/regular", "standings/playoffs", "teams"
    assert [order(both, table) for table in tables] == ["ABC", "BA", "BAC"]


def test_a_team_is_its_id_and_is_shown_by_its_latest_spelling():
    early = [schedule(1, home="HELL'S  KITCHEN", date="2026-05-01", match_id="2")]
    late = [schedule(1, home="Blues", away="Hell’s Kitchen", date="2026-05-02")]
    found = views(*late, *early, *fought(1, match_id="2"))
    team = found[f"{SEASON}/teams/hell%27s-kitchen"]
    assert pick(team, "id name wins") == ("hell's-kitchen", "Hell’s Kitchen", 1)
    assert [pick(one, "match_id home_id") for one in team["matches"]] == [
        ("2", "hell's-kitchen"),
        ("1", "blues"),
    ]
    assert [pick(one, "name team") for one in team["fighters"]] == [("Ann", "Hell’s Kitchen")]
    assert "both the home and" in match(schedule(home="O'Hare", away="o’hare"))["warnings"][0]


def test_a_teams_streak_follows_the_official_results():
    events = season("A 0-1 B", "A 1-0 B", "A 0-1 B", "C 1-1 D")
    events += [status("official", "home", match_id="97"), schedule(home="A", date="2026-06-01")]
    found = views(*events)
    assert [found[f"{SEASON}/teams/{team}"]["streak"] for team in "abc"] == [2, -2, 0]


def highlights(*events):
    return views(*events)[f"{SEASON}/highlights"]


def test_a_big_round_is_told_from_its_winners_side():
    last, first = highlights(schedule(2), *fought(1, -2))["rounds"]
    assert pick(last, "round side fighter team_id opponent") == (2, "away", "Bea", "blues", "Ann")
    assert pick(last, "points_for points_against wp_after") == (2, 0, 1)
    assert last["wp_before"] == pytest.approx(1 - first["wp_after"])
    assert last["wpa"] == pytest.approx(0.5 + first["wpa"])


def test_a_round_that_nobody_swung_is_no_highlight():
    # An even round, a disqualification, an award, and a point that was not enough.
    rounds = [result(1, 3, method="dq"), result(2, 0), result(3, -1), award(4, 0, 9)]
    assert all(
        row["home_wp_after"] > row["home_wp_before"]
        for row in match(schedule(3), *rounds)["timeline"]
    )
    assert highlights(schedule(3), *rounds)["rounds"] == []


def test_a_comeback_that_was_overruled_keeps_both_winners():
    events = [schedule(3), *fought(1, -1, -1), status("official", "home")]
    (comeback,) = highlights(*events)["comebacks"]
    assert pick(comeback, "winner competitive_winner") == ("home", "away")


def test_the_highlights_are_the_biggest_of_all_matches():
    found = views(*simulate_season(2))
    matches = [view for path, view in found.items() if "/matches/" in path]
    rounds = [row for one in matches for row in one["timeline"]]
    won = [r[f"{s}_wpa"] for r in rounds for s in ("home", "away") if r[f"{s}_points"]]
    lows = sorted(one["winner_low_wp"] for one in matches if one["comeback"])
    shown = found[f"{SEASON}/highlights"]
    assert [row["wpa"] for row in shown["rounds"]] == sorted(won, reverse=True)[:25]
    assert [row["winner_low_wp"] for row in shown["comebacks"]] == lows[:25] != []
