"""Sheets with one row for each round, headed by the event's own field names."""

from roundcast.reading.entries import Entry, Scoresheet
from roundcast.reading.matches import ROUND_COLUMNS, Match, add_result, add_unscored

_POINTS = ("home_points", "away_points")
_FIGHTERS = ("home_fighter", "away_fighter", "home_fighter_id", "away_fighter_id")


def read_round_rows(sheet: Scoresheet, match: Match) -> None:
    for entry in match.entries:
        if entry.readable:
            _read_row(sheet, match, entry)


def _read_row(sheet: Scoresheet, match: Match, entry: Entry) -> None:
    values = entry.values
    if not any(column in values for column in _POINTS):
        # A row with nothing at all of a round only schedules its match.
        is_round = any(column in values for column in ("round", "method", *_FIGHTERS))
        if is_round and sheet.require(entry, "round"):
            add_unscored(sheet, match, entry)
    elif sheet.require(entry, "round", *_POINTS):
        columns = ("round", *_POINTS, *_FIGHTERS, *ROUND_COLUMNS)
        fields = {column: values[column] for column in columns if column in values}
        add_result(sheet, match, fields, lambda field: (entry, field))
