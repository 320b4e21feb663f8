"""Sheets with a row for each fighter: who is at home, how long a match is, and odd rounds."""

import pytest

import roundcast
from roundcast.reading.json_events import today
from tests.reading.sheets import LEAGUE_HEADER, events, problems, warnings

PAST = "2020-03-21"


def rows(match, rounds, date=PAST):
    return [
        f"{match},{number},{date},{team},{fighter},{points},Decision,Welterweight,Launch"
        for number in range(1, rounds + 1)
        for team, fighter, points in (("Phoenix", "Ana", 1), ("Boston", "Bea", 0))
    ]


def sheet(*lines, header=LEAGUE_HEADER):
    return "\n".join((header, *lines))


def lengths(content, **options):
    schedules = [event for event in events(content, **options) if "home" in event]
    return {event["match_id"]: event["rounds"] for event in schedules}


def test_two_rows_make_one_round():
    match = {"season": "2026", "match_id": "6"}
    assert events(sheet(*rows(6, 1)), home_first=True) == [
        {"type": "match_scheduled", **match, "home": "Phoenix", "away": "Boston"}
        | {"rounds": 1, "date": PAST},
        {"type": "round_result", **match, "round": 1, "home_points": 1, "away_points": 0}
        | {"home_fighter": "Ana", "away_fighter": "Bea", "method": "Decision"}
        | {"weight_class": "Welterweight", "phase": "Launch"},
    ]


def test_sorting_a_sheet_never_swaps_home_and_away():
    lines = rows(6, 3)
    assert events(sheet(*lines)) == events(sheet(*reversed(lines)))
    assert events(sheet(*lines))[0]["home"] == "Boston"
    assert "--home-first" in warnings(sheet(*lines))


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Home/Away", ("H", "A")), ("Side", ("", "away")), ("Home Team", ("Phoenix", ""))],
)
def test_a_column_can_say_who_is_at_home(heading, cells):
    lines = [f"{line},{cell}" for line, cell in zip(rows(6, 1), cells, strict=True)]
    content = sheet(*reversed(lines), header=f"{LEAGUE_HEADER},{heading}")
    assert events(content, home_first=True)[0]["home"] == "Phoenix"


def test_home_first_is_refused_where_the_rounds_disagree():
    first, second, third, fourth = rows(6, 2)
    [problem] = problems(sheet(first, second, fourth, third), home_first=True)
    assert problem.startswith("sheet, line 4: puts 'Boston' at home, but line 2 has 'Phoenix'")


def test_a_past_match_is_as_long_as_its_last_round():
    content = sheet(*rows(1, 24), *rows(2, 24), *rows(3, 21))
    assert lengths(content) == {"1": 24, "2": 24, "3": 21}
    assert "match '3' (round 21)" in warnings(content)


@pytest.mark.parametrize("fought", [1, 21, 24])
def test_tonights_match_has_the_usual_length_however_far_it_has_got(fought):
    content = sheet(*rows(1, 24), *rows(2, 24), *rows(3, 21), *rows(4, fought, today()))
    assert lengths(content)["4"] == 24


def test_the_usual_length_is_the_leagues_own():
    earlier = [*rows(1, 3), *rows(2, 3), *rows(3, 5)]
    tonight = lengths(sheet(*earlier, *rows(4, 2, today()), *rows(5, 4, today())))
    assert (tonight["4"], tonight["5"]) == (3, 5)


def test_an_undated_match_shorter_than_any_other_is_under_way():
    content = sheet(*rows(1, 3, ""), *rows(2, 3, ""), *rows(3, 2, ""))
    assert lengths(content) == {"1": 3, "2": 3, "3": 3}
    assert "match '3' (round 2 of 3)" in warnings(content)


def test_a_first_match_under_way_is_as_long_as_its_table_says():
    assert "rounds" not in events(sheet(*rows(6, 2, today())), fill={"table": "judges"})[0]


def test_an_option_settles_the_length_either_way():
    assert lengths(sheet(*rows(6, 10)), fill={"rounds": "24"}) == {"6": 24}
    assert lengths(sheet(*rows(6, 21, today())), fill={"rounds": "last"}) == {"6": 21}


def test_one_cell_gives_a_match_its_length_over_the_option():
    lines = [*rows(1, 2), *rows(2, 2)]
    lines[1] += ",21"
    content = sheet(*lines, header=f"{LEAGUE_HEADER},Rounds")
    assert lengths(content, fill={"rounds": "24"}) == {"1": 21, "2": 24}


def test_rows_without_points_are_rounds_still_to_be_fought():
    content = sheet(*rows(6, 2), f"6,3,{PAST},Phoenix,Cy", f"6,3,{PAST},Boston,Di")
    assert lengths(content) == {"6": 3}
    assert [event.get("round") for event in events(content)] == [None, 1, 2]
    assert "still to be fought: line 6" in warnings(content)


@pytest.mark.parametrize(
    "award",
    [
        [f"2,25,{PAST},Boston,,3,Administrative"],
        [f"2,25,{PAST},Boston,Bea,3,award"],
        [f"2,25,{PAST},Phoenix,N/A,0,", f"2,25,{PAST},Boston,N/A,3,N/A"],
    ],
)
def test_an_administrative_round_25_is_an_award_in_a_24_round_match(award):
    content = sheet(*rows(1, 24), *rows(2, 24), *award)
    last = events(content, home_first=True)[-1]
    assert (last["method"], last["home_points"], last["away_points"]) == ("award", 0, 3)
    assert lengths(content) == {"1": 24, "2": 24}


def test_an_award_is_recognised_in_a_sheet_of_one_match():
    assert lengths(sheet(*rows(2, 24), f"2,25,{PAST},Boston,,3")) == {"2": 24}


def test_an_extra_round_that_was_fought_lengthens_its_match():
    assert lengths(sheet(*rows(1, 3), *rows(2, 3), *rows(3, 4)))["3"] == 4


@pytest.mark.parametrize(
    "empty",
    [
        [f"6,2,{PAST},Phoenix,N/A,0", f"6,2,{PAST},Boston,-,0"],
        [f"6,2,{PAST},N/A,N/A,0", f"6,2,{PAST},N/A,N/A,0"],
        [f"6,2,{PAST},,,0"],
    ],
)
def test_a_round_with_no_fighters_and_no_points_still_elapses(empty):
    last = events(sheet(*rows(6, 1), *empty))[-1]
    assert (last["round"], last["home_points"], last["away_points"]) == (2, 0, 0)


def test_a_dq_marked_on_one_row_is_the_rounds_method():
    content = sheet(f"6,1,{PAST},Boston,Bea,4,", f"6,1,{PAST},Phoenix,Ana,0,DQ")
    assert (events(content)[1]["method"], events(content)[1]["home_points"]) == ("DQ", 4)


def test_a_name_typed_two_ways_is_one_team_or_fighter():
    lines = [line.replace("Ana", "O'Neil") for line in rows(6, 3)]
    lines[0] = lines[0].replace("Phoenix", "PHOENIX").replace("'", "’")
    schedule, *rounds = events(sheet(*lines))
    assert schedule["away"] == "Phoenix"
    fighters = roundcast.score([schedule, *rounds]).view("seasons/2026/fighters")["fighters"]
    assert [one["rounds"] for one in fighters] == [3, 3]


@pytest.mark.parametrize(
    ("last_rows", "problem"),
    [
        ([], "line 4: round 2 of match '6' has no row for 'Boston'"),
        (["6,2,,Bostn,Bea,0"], "line 5: Team: is 'Bostn', but match '6' has 'Phoenix' and"),
        (["6,2,,Boston,Bea,"], "line 5: Points Earned: is blank"),
        (["6,,,Boston,Bea,0"], "line 5: Round Num: is blank"),
        (["6,2,,Boston,Bea,0,KO"], "line 5: Method: is 'KO', but line 4 has 'Decision'"),
        (["6,2,,Boston,Bea,0", "6,2,,Boston,Cy,0"], "line 6: 'Boston' in round 2 of match '6'"),
    ],
)
def test_rows_that_do_not_pair_up_are_refused(last_rows, problem):
    [found] = problems(sheet(*rows(6, 2)[:-1], *last_rows))
    assert found.startswith(f"sheet, {problem}")


OWN_HEADER = "Match ID,Round Num,Date of Fight,Team,Fighter Name,Points Earned,Result,Gender,"
OWN_HEADER += "Game Phase,Match Result"


def own_sheet(won, lost, phase="Semi-Finals", match_result="W"):
    return sheet(
        f"6,1,{PAST},Phoenix,Ana,4,{won},Female,{phase},{match_result}",
        f"6,1,{PAST},Boston,Bea,0,{lost},Female,{phase},",
        header=OWN_HEADER,
    )


@pytest.mark.parametrize(
    ("won", "lost", "method"),
    [
        ("W - DQ", "L - DQ", "DQ"),
        ("W", "Lost by disqualification", "disqualification"),
        ("W - 2x KD", "L - Decision", "2x KD"),
        ("W", "L", None),
        ("W. Jones", "", None),
    ],
)
def test_the_leagues_own_sheet_has_the_method_in_its_result(won, lost, method):
    schedule, first = events(own_sheet(won, lost))
    assert (schedule["stage"], first["gender"], first.get("method")) == (
        "playoffs",
        "Female",
        method,
    )


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (own_sheet("L - KO", "W - KO"), "which decide the round: lines 2-3"),
        (own_sheet("W", "L", match_result="L"), "as a match_status event): match '6'"),
        (own_sheet("W", "L", phase="Showcase"), "Game Phase 'Showcase' (2 rows, from line 2)"),
    ],
    ids=range(3),
)
def test_cells_that_the_points_do_not_bear_out_are_named(content, warning):
    assert warning in warnings(content)
