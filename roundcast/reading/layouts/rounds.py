"""Sheets with one row for each round, headed by the event's own field names."""

from collections.abc import Sequence

from roundcast.reading.layouts.layout import SheetLayout, for_each
from roundcast.reading.layouts.lengths import add_matches
from roundcast.reading.layouts.matches import (
    ROWS,
    SIDE,
    SIDES,
    Match,
    add_result,
    add_unscored,
    gather_matches,
    round_details,
)
from roundcast.reading.scoresheet import Entry, Scoresheet

_POINTS = ("home_points", "away_points")
_FIGHTERS = ("home_fighter", "away_fighter", "home_fighter_id", "away_fighter_id")


def _read(sheet: Scoresheet, entries: Sequence[Entry]) -> None:
    matches = gather_matches(sheet, entries)
    for match in matches:
        for entry in match.entries:
            if entry.readable:
                _read_row(sheet, match, entry)
    add_matches(sheet, matches)


ROUNDS = SheetLayout(
    "rounds",
    {**ROWS, **for_each(SIDES, SIDE)},
    required=("match_id", "round", *_POINTS),
    read=_read,
    fillable=("match_id",),
)


def _read_row(sheet: Scoresheet, match: Match, entry: Entry) -> None:
    values = entry.values
    if not any(column in values for column in _POINTS):
        # A row with nothing at all of a round only schedules its match.
        is_round = any(column in values for column in ("round", "method", *_FIGHTERS))
        if is_round and sheet.require(entry, "round"):
            add_unscored(sheet, match, entry)
    elif sheet.require(entry, "round", *_POINTS):
        columns = ("round", *_POINTS, *_FIGHTERS)
        fields = {column: values[column] for column in columns if column in values}
        fields |= round_details(sheet, [entry])
        add_result(sheet, match, fields, lambda field: (entry, field))
