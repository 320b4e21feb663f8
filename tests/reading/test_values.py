import datetime as dt

import pytest

from roundcast.reading.dates import Dates
from roundcast.reading.values import read_id, read_number, read_whole

MARCH_7 = dt.date(2026, 3, 7)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-07", "2026/3/7", "2026.03.07", "20260307", "2026年3月7日", "46088", "46088.8"),
        *("2026-03-07 00:00:00", "2026-03-07T21:30:00-07:00", "2026-03-07T21:30:00.000Z"),
        *("7 March 2026", "7th of March, 2026", "07-Mar-26", "7MAR2026", "Mar. 7, 2026"),
        *("Saturday, March 7th, 2026", "Sat 7 Mar 2026", "March 7, 2026 at 8:00 PM"),
    ],
)
def test_a_date_that_shows_its_own_order_needs_no_help(text):
    assert Dates().read(text) == MARCH_7


@pytest.mark.parametrize(
    "texts",
    [
        ("07/03/2026", "21/03/2026"),
        ("3/7/2026", "3/21/2026"),
        ("7.3.26", "21.3.26"),
        ("07/03/26", "14/03/26", "21/03/26"),
        ("3/7/2026 8:00 PM", "3/21/2026 8:00 PM"),
    ],
)
def test_one_plain_date_settles_the_order_of_the_others(texts):
    assert Dates(texts).read(texts[0]) == MARCH_7


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["03/04/2026"], "3 April 2026 or 4 March 2026; give --date-order dmy or --date-order mdy"),
        (["03/04/2026", "21/03/2026", "03/22/2026"], "has both '21/03/2026' and '03/22/2026'"),
        (["26/03/07", "26/03/14"], "26 March 2007 or 7 March 2026"),
        (["26/03/07"], "--date-order ymd"),
    ],
)
def test_a_date_with_two_meanings_is_never_guessed(texts, cause):
    with pytest.raises(ValueError, match=cause):
        Dates(texts).read(texts[0])


@pytest.mark.parametrize(
    ("order", "text"), [("dmy", "07/03/2026"), ("mdy", "03/07/2026"), ("ymd", "26/03/07")]
)
def test_the_option_settles_the_order(order, text):
    assert Dates([text], order).read(text) == MARCH_7


def test_a_date_that_contradicts_the_option_is_refused():
    with pytest.raises(ValueError, match="not a date in --date-order mdy"):
        Dates(order="mdy").read("21/03/2026")


def test_a_two_digit_year_is_not_in_the_far_future():
    assert Dates().read("26-Aug-94") == dt.date(1994, 8, 26)


@pytest.mark.parametrize("text", ["2026-02-30", "7 March", "March 2026", "2026", "7/3/202", "soon"])
def test_what_is_not_a_whole_date_is_refused(text):
    with pytest.raises(ValueError, match="must be a date"):
        Dates().read(text)


@pytest.mark.parametrize("text", ["4", "4.0", "4,00", "4.000", "+4", "04", "４", "'4", "4E+00"])
def test_a_whole_number_has_many_spellings(text):
    assert read_whole(text) == 4


@pytest.mark.parametrize("text", ["4.5", "four", "inf", "1_0", "4 pts", "10-9", "TRUE"])
def test_other_text_is_no_whole_number(text):
    with pytest.raises(ValueError, match="must be a"):
        read_whole(text)


def test_a_thousands_separator_is_told_from_a_decimal_one_only_by_the_range():
    assert read_number("1,250", most=100) == 1.25
    with pytest.raises(ValueError, match="could be 1250"):
        read_number("1,250")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, text) for text in ("007", "1.10", "1.234", "12e45", "M-6", "2025/26")),
        *(
            (text, "2026")
            for text in ("2026.0", "2,026", "2 026", "2.026", "2.026E+03", "２０２６")
        ),
    ],
)
def test_an_id_loses_only_a_spreadsheets_number_format(text, expected):
    assert read_id(text) == expected


def test_an_id_that_a_spreadsheet_rounded_is_refused():
    with pytest.raises(ValueError, match="rounded"):
        read_id("1.23457E+15")


def test_a_spreadsheets_day_number_may_be_from_the_early_years_of_boxing():
    # 1 January 1912 is day 4384, and 24 June is 175 days later.
    assert str(Dates().read("4559")) == "1912-06-24"
