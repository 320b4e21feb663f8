"""A sheet as people save it gives the events of a clean one, or a message."""

import datetime as dt
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundcast.errors import BadInput, Misconfigured
from roundcast.safe_text import spreadsheet_safe
from tests.reading.sheets import as_csv, as_xlsx, events, problems, read, warnings

HEADER = ["match_id", "round", "date", "home", "away", "home_fighter", "home_points", "away_points"]
DAY = dt.date(2020, 3, 21)
ROWS = [
    [6, 1, DAY, "Phoenix", "Boston", "Ana Núñez", 4, 0],
    [6, 2, DAY, "Phoenix", "Boston", "Red, Jr.", 0, 1],
]
CLEAN = as_csv([HEADER, *ROWS])
MATCH = {"season": "2026", "match_id": "6"}
EXPECTED = [
    {"type": "match_scheduled", **MATCH, "home": "Phoenix", "away": "Boston"}
    | {"rounds": 2, "date": "2020-03-21"},
    {"type": "round_result", **MATCH, "round": 1, "home_points": 4, "away_points": 0}
    | {"home_fighter": "Ana Núñez"},
    {"type": "round_result", **MATCH, "round": 2, "home_points": 0, "away_points": 1}
    | {"home_fighter": "Red, Jr."},
]
TYPED_HEADER = ["Match #", "Rnd", "MATCH DATE", "Home Team", " Visitor ", "Home\nBoxer"]
TYPED_HEADER += ["Points (home)", "awayPts"]


def merge_match_cells(book):
    for column in "ACDE":
        book["A"].merge_cells(f"{column}2:{column}3")


FORMS = {
    "clean": CLEAN,
    "tabs": as_csv([HEADER, *ROWS], "\t"),
    "semicolons": "sep=;\n" + as_csv([HEADER, *ROWS], ";").replace(";4;", ";4,0;"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
    "old mac line ends": CLEAN.replace("\r\n", "\r"),
    "typed headings": as_csv([TYPED_HEADER, *ROWS]),
    "titles": as_csv([["Results; spring"], [], ["Match", 6], HEADER, [""] * 8, *ROWS]),
    "header again": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "total and note": as_csv([HEADER, *ROWS, ["Total", *[""] * 5, 4, 1], ["Checked by Jo"]]),
    "filled total": as_csv([HEADER, *ROWS, [6, "Total:", *ROWS[0][2:6], 4, 1]]),
    "row of dashes": as_csv([HEADER, ["-", "-", "", "", "", "", "-", "-"], *ROWS]),
    "padding": CLEAN.replace("Phoenix", " Phoenix\xa0").replace("Ana ", "Ana\u200b  "),
    "decimals": CLEAN.replace("6,1,", "6.0,1.0,").replace(",4,", ",4.0,"),
    "round labels": CLEAN.replace("6,1,", "6,Round 1,").replace("6,2,", "6,R2,"),
    "repeated row": as_csv([HEADER, *ROWS, ROWS[0]]),
    "reversed": as_csv([HEADER, *ROWS[::-1]]),
    "details once": as_csv([HEADER, ROWS[0], [6, 2, "", "", "", *ROWS[1][5:]]]),
    "fixture row": as_csv([HEADER, [6, "", *ROWS[0][2:5]], *ROWS]),
    "xlsx": as_xlsx({"A": [HEADER, *ROWS]}),
    "xlsx with cover": as_xlsx(
        {"Cover": [["Notes"]], "A": [[], [None, *HEADER]] + [[None, *row] for row in ROWS]}
    ),
    "xlsx merged": as_xlsx({"A": [HEADER, *ROWS]}, merge_match_cells),
    "xlsx over two worksheets": as_xlsx({"A": [HEADER, ROWS[0]], "B": [HEADER, ROWS[1]]}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_events(form):
    assert events(FORMS[form]) == EXPECTED


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (FORMS["windows"], "read as Windows-1252, which gives 'Núñez'"),
        (CLEAN.replace("Ana Núñez", "Иван").encode("cp1251"), "which gives 'Èâàí'"),
        (FORMS["total and note"], "left out as notes or totals: line 4 ('Total'), line 5"),
        (FORMS["repeated row"], "repeated rows count once: line 4"),
        (FORMS["xlsx with cover"], "not read: sheet [Cover]"),
        (CLEAN.replace("home_fighter", "Home Figther"), "(did you mean 'home_fighter'?)"),
        (CLEAN.replace("4,0", "4,0,"), "may have shifted their cells: line 2"),
    ],
    ids=range(7),
)
def test_nothing_is_guessed_or_dropped_without_a_warning(content, expected):
    assert expected in warnings(content)


def test_all_bad_rows_are_reported_together_by_line_and_heading():
    rows = [ROWS[0], [6, 2, *ROWS[0][2:6], "x", 100], [6, 3, *ROWS[0][2:6], 1, ""]]
    rows += [[6, 4, "2020-03-22", *ROWS[0][3:]], [*ROWS[0][:6], 1, 0], [*ROWS[1], "extra"]]
    assert problems(as_csv([["Spring"], TYPED_HEADER, *rows])) == [
        "sheet, line 5: Points (home): must be a number, not 'x'",
        "sheet, line 5: awayPts: must be from 0 to 99, not '100'",
        "sheet, line 6: awayPts: is blank",
        "sheet, line 7: MATCH DATE: is '2020-03-22', but line 4 has '2020-03-21'",
        "sheet, line 8: round 1 of match '6' differs from line 4; keep one",
        "sheet, line 9: has more cells than the header; quote any cell that holds the separator",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("2020-03-21", "03/04/2020"), "give --date-order dmy or --date-order mdy"),
        (CLEAN.replace("away_points", "x"), "needs a column for away_points"),
        (CLEAN.replace("home_fighter", "Home Points"), "two columns are headed"),
        (CLEAN.replace("Ana", '"Ana').replace('"Red, Jr."', "Red"), "never closed"),
        (CLEAN.replace("Ana Núñez", "#REF!"), "the spreadsheet error '#REF!'"),
        (CLEAN.replace("Ana", "\x1b[32mAna"), "control character"),
        (CLEAN.replace("Ana", "François").encode("mac-roman"), "give --encoding"),
        (as_csv([HEADER, ROWS[0], HEADER[:6] + HEADER[:5:-1], ROWS[1]]), "a second header"),
        (as_csv([HEADER, ROWS[0], HEADER[::-1], ROWS[1][::-1]]), "a second header"),
        (as_csv([["type", *HEADER], ["round_voided", *ROWS[0]]]), "publish that event as JSON"),
        (as_csv([HEADER, [6, "", *ROWS[0][2:6]]]), "round: is blank"),
        (as_csv([HEADER]), "a header but no rows"),
        (as_csv(ROWS), "has no header row"),
        (as_xlsx({"A": [HEADER, [*ROWS[0][:6], "=2+2", 0]]}), "a formula with no result"),
        (FORMS["xlsx"][:2000], "a damaged workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "save it as plain .xlsx or CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_what_cannot_be_read_gets_one_message_naming_the_cause(content, cause):
    [problem] = problems(content)
    assert cause in problem


def test_a_missing_season_is_reported_once_with_its_option():
    expected = "sheet: has no season column; add one, or give --season NAME"
    assert problems(CLEAN, season=None) == [expected]


def test_options_fill_only_what_the_sheet_leaves_out():
    without_id = as_csv([row[1:] for row in (HEADER, *ROWS)])
    schedule = events(without_id, fill={"Match ID": "9", "home": "X", "stage": "Playoff"})[0]
    assert schedule == EXPECTED[0] | {"match_id": "9", "stage": "playoffs"}


def test_an_option_that_is_not_text_is_refused():
    assert "control character" in problems(CLEAN, season="\udcff")[0]


def test_rounds_without_teams_get_no_invented_schedule():
    bare = "match,round,home_points,away_points\n6,1,4,0"
    assert [event["type"] for event in events(bare)] == ["round_result"]
    assert "--fill home=NAME" in warnings(bare)


def test_a_misspelt_fill_is_refused():
    assert "did you mean 'stage'" in problems(CLEAN, fill={"stag": "playoffs"})[0]


def test_another_code_page_is_read_when_named():
    data = CLEAN.replace("Ana Núñez", "Иванов").encode("cp1251")
    assert events(data, encoding="cp1251")[1]["home_fighter"] == "Иванов"
    assert problems(data, encoding="martian") == ["--encoding: 'martian' is not known; try cp1250"]


@pytest.mark.parametrize("name", ["=1+1", "-Ace-", "@ana", "＋A", "'t Hart"])
def test_a_name_guarded_by_export_reads_back_as_it_was(name):
    assert events(CLEAN.replace("Ana Núñez", spreadsheet_safe(name)))[1]["home_fighter"] == name


def test_worksheets_that_disagree_are_told_apart_by_name():
    book = as_xlsx({"Old": [HEADER, [*ROWS[0][:6], 0, 1]], "New": [HEADER, *ROWS]})
    assert "--worksheet" in problems(book)[0]
    assert events(book, worksheet="new") == EXPECTED
    assert "only 'Old', 'New'" in problems(book, worksheet="Newer")[0]


def test_a_hidden_worksheet_is_passed_over_with_a_warning():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    book = as_xlsx({"New": [HEADER, *ROWS], "Old": [HEADER, [*ROWS[0][:6], 0, 1]]}, hide)
    assert events(book) == EXPECTED
    assert "[Old]: is hidden" in warnings(book)


def test_xlsx_without_its_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(Misconfigured, match=r'pip install "\.\[xlsx\]"'):
        read(FORMS["xlsx"])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, len(CLEAN)), st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n"]))
def test_a_damaged_sheet_is_read_or_refused_with_a_cause(at, damage):
    try:
        outcome = read(CLEAN[:at].encode() + damage + CLEAN[at + 1 :].encode()).events
    except BadInput as error:
        outcome = [problem.cause for problem in error.problems]
    assert outcome
