"""Lists of fixtures, alone and beside the results of the same matches."""

import pytest

from tests.identity.ledger import league_sheet, publish, shown
from tests.reading.sheets import as_csv, as_xlsx, events, warnings

HEADER = ["Wk", "Date", "Time", "Team 1", "Team 2", "Venue", "Status", "Match ID"]
ROW = ["Week 3", "2020-03-21", "19:30:00", "Phoenix", "Boston", "The Forge", "Upcoming", 6]
FIXTURES = as_csv([HEADER, ROW])
SCHEDULED = {"type": "match_scheduled", "season": "2026", "match_id": "6", "date": "2020-03-21"}
SCHEDULED |= {"home": "Phoenix", "away": "Boston", "week": 3, "time": "19:30", "venue": "The Forge"}


def test_a_fixture_schedules_a_match():
    assert events(FIXTURES) == [SCHEDULED]


@pytest.mark.parametrize(
    ("ending", "warning"), [(["Cancelled", 7], "called off"), (["Upcoming", ""], "no match id yet")]
)
def test_a_fixture_that_is_off_or_has_no_id_is_left_out(ending, warning):
    content = as_csv([HEADER, ROW, ROW[:6] + ending])
    assert events(content) == [SCHEDULED]
    assert warning in warnings(content)


def test_without_ids_a_fixture_is_known_by_its_date_and_teams():
    [found] = events("Date,Home,Away\n2020-03-21,Phoenix,Boston")
    assert found["match_id"] == "2020-03-21-boston-v-phoenix"


def test_results_take_their_sides_and_venue_from_the_fixture():
    log = []
    publish(log, FIXTURES)
    publish(log, league_sheet(3))
    assert shown(log, "home", "home_score", "rounds", "venue") == ["Phoenix", 3, 3, "The Forge"]


def test_so_do_those_in_the_same_workbook():
    results = [line.split(",") for line in league_sheet(1).splitlines()]
    log = []
    publish(log, as_xlsx({"Data": results, "Schedule": [HEADER, ROW]}))
    assert shown(log, "home", "home_score", "rounds", "venue") == ["Phoenix", 1, 1, "The Forge"]


def test_a_late_fixture_neither_reopens_a_match_nor_gives_its_points_to_the_loser():
    log = []
    publish(log, league_sheet(3), fill={"stage": "playoffs"})
    assert publish(log, FIXTURES).removals == []
    fields = ("away", "away_score", "status", "stage", "week")
    assert shown(log, *fields) == ["Phoenix", 3, "final", "playoffs", 3]


def test_results_do_not_offer_to_cancel_the_fixtures_still_to_come():
    log = []
    publish(log, FIXTURES)
    assert publish(log, league_sheet(3, match=5, other="Waco")).removals == []
