"""Bouts told from one athlete's side."""

import pytest

from tests.reading.sheets import events, problems, warnings

MMA = {"sport": "mma", "pool": "p"}
RECORD = """Res.,Record,Opponent,Method,Date,Round,Time
Scheduled,,Uma Reed,,"May 2, 2021",,
Loss,1–1,Ada Birch,Decision (split),"Oct 3, 2020",3,5:00
Win,1–0,Zoe Park,Submission (kimura),"Mar 7, 2020",2,1:05
"""
BOTH_SIDES = "Fighter,Opponent,Result,Date,Method\nMia,Ada,W,2020-03-07,\nAda,Mia,{},2020-03-07,KO"


def test_a_record_gives_each_bout_its_winner_and_length():
    told = [
        (one[one["result"]]["name"], one["method"], one.get("decision"), one["duration_seconds"])
        for one in events(RECORD, fill=MMA | {"athlete": "Mia Cole"})
    ]
    assert told == [("Ada Birch", "decision", "split", 900), ("Mia Cole", "submission", None, 365)]


def test_a_record_must_be_somebodys():
    [problem] = problems(RECORD, fill=MMA)
    assert "closest to a sheet of an athlete's bouts" in problem
    assert problem.endswith("or --fill athlete=VALUE")


@pytest.mark.parametrize(
    ("header", "cells"),
    [('Result,Type,"Round, time"', 'Win,TKO,"5 (12), 2:31"'), ("W/L,Rd,Notes", "W-TKO,5/12,")],
)
def test_a_boxers_record_has_its_own_ways_with_methods_and_rounds(header, cells):
    text = f"Date,Opponent,{header}\n2020-03-07,Ada,{cells}"
    [found] = events(text, fill={"sport": "boxing", "pool": "p", "boxer": "Mia"})
    assert (found[found["result"]]["name"], found["method"], found["rounds"]) == ("Mia", "ko", 5)


def test_a_bout_is_the_same_event_from_either_side():
    header, *rows = BOTH_SIDES.format("L").replace("07,\n", "07,KO\n").splitlines()
    first, second = (events(f"{header}\n{row}", fill=MMA) for row in rows)
    assert first == second


def test_a_bout_listed_from_both_sides_counts_once_if_they_agree():
    [found] = events(BOTH_SIDES.format("L"), fill=MMA)
    assert (found[found["result"]]["name"], found["method"]) == ("Mia", "ko")
    assert "listed twice count once: line 3" in warnings(BOTH_SIDES.format("L"), fill=MMA)
    for other in "W", "NC":
        assert "line 3: the result of bout" in problems(BOTH_SIDES.format(other), fill=MMA)[0]
