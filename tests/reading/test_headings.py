"""`--column`, and what is said of a header that fits no layout."""

import json

import pytest
from click.testing import CliRunner

import roundcast
from roundcast.cli import main
from tests.reading.sheets import events, problems, warnings

MMA = {"sport": "mma", "pool": "p"}
SHEET = "#,Date,Champion,Challenger,Winner,Verdict\n7,2020-03-07,Ana,Bea,Ana,Bea"
NAMES = {"red_name": "Champion", "blue": "challenger"}


def test_a_refusal_names_the_closest_layout_and_the_option():
    assert problems(SHEET, fill=MMA) == [
        "sheet, line 1: is closest to a sheet of bouts, which needs a column for red_name, "
        "blue_name; if yours are headed otherwise, give --column red_name=HEADING "
        "--column blue_name=HEADING"
    ]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (
            "match,round,date,home,away,home_points,Away Pionts",
            "--column away_points='Away Pionts'",
        ),
        ("Match ID,Round,Date,Team,Fighter,Opponent,Result,Tally", "fighters' rounds, which needs"),
        ("Bout,Round,Scorer,Red Score,Blue Score", "judges' cards, which needs a column for judge"),
    ],
)
def test_a_sheet_that_lacks_a_column_is_not_taken_for_a_simpler_one(header, expected):
    [problem] = problems(f"{header}\n1,1")
    assert expected in problem


def test_a_chosen_heading_outranks_the_usual_one_and_a_blank_reads_none():
    [found] = events(SHEET, fill=MMA, columns=NAMES | {"bout_id": "#", "winner": "Verdict"})
    assert (found["bout_id"], found["red"]["name"], found["result"]) == ("7", "Ana", "blue")
    [found] = events(SHEET, fill=MMA | {"result": "draw"}, columns=NAMES | {"winner": ""})
    assert found["result"] == "draw"


def test_a_mistaken_option_is_named():
    assert "did you mean 'method'" in problems(SHEET, columns={"metod": "Verdict"})[0]
    assert "for both red and blue" in problems(SHEET, columns={"red": "A", "blue": "a"})[0]
    assert "not here: 'Finsh'" in warnings(SHEET, fill=MMA, columns=NAMES | {"method": "Finsh"})


def test_the_command_line_and_python_take_the_same_columns(tmp_path):
    (path := tmp_path / "card.csv").write_text(SHEET)
    options = [f"--column={name}={heading}" for name, heading in NAMES.items()]
    options += ["--fill=sport=mma", "--fill=pool=p", "--dry-run"]
    printed = CliRunner().invoke(main, ["publish", str(path), *options]).stdout
    assert json.loads(printed)["blue"] == {"name": "Bea"}
    with pytest.warns(UserWarning, match="'Verdict'|ids are made|'#'"):
        [found] = roundcast.read_events(path, fill=MMA, columns=NAMES)
    assert found.blue.name == "Bea"
