"""Lists of fixtures: one row for each match, and no rounds."""

import re
from collections.abc import Sequence

from roundcast.models.core.fields import id_from_name
from roundcast.reading.layouts.layout import SheetLayout, also_headed, made_up_id
from roundcast.reading.layouts.matches import (
    MATCH,
    ROUND_NUMBER,
    SCHEDULE,
    SIDES,
    Match,
    add_schedule,
)
from roundcast.reading.scoresheet import Column, Entry, Scoresheet
from roundcast.reading.values import read_text
from roundcast.reading.vocabulary import is_called_off

_NO_IDS = "ids are made from dates and teams, so editing one makes a new match"
_CALLED_OFF = (
    "matches that were called off are left out (a match_status event cancels a published one)"
)
_NEEDED = ("season", *SIDES)
_ZERO_SECONDS = re.compile(r"(?<=\d:\d\d):00\b")

_FIELDS = {
    **SCHEDULE,
    "home": also_headed(SCHEDULE["home"], "team 1", "team a"),
    "away": also_headed(SCHEDULE["away"], "team 2", "team b"),
    # A spreadsheet adds seconds to 19:00.
    "time": Column("start time", "start", read=lambda text: _ZERO_SECONDS.sub("", read_text(text))),
}


def _read(sheet: Scoresheet, entries: Sequence[Entry]) -> None:
    for entry in entries:
        if is_called_off(entry.values.get("status", "")):
            sheet.note(_CALLED_OFF, entry)
        elif entry.readable and (match_id := _id_of(sheet, entry)):
            schedule = {name: entry.values[name] for name in _FIELDS if name in entry.values}
            match = Match(entry.values["season"], match_id, [entry], schedule)
            rounds = schedule.get("rounds")
            add_schedule(sheet, match, rounds if isinstance(rounds, int) else None)
            match.origin(sheet).is_fixture = True


FIXTURES = SheetLayout(
    "fixtures",
    {**MATCH, **_FIELDS, "status": Column("match status")},
    required=("home", "away", "match_id|date"),
    read=_read,
    unless=("round", *ROUND_NUMBER.headings),
)


def _id_of(sheet: Scoresheet, entry: Entry) -> str | None:
    values = entry.values
    if "match_id" in entry.row.grid.places and "match_id" not in values:
        sheet.note("fixtures with no match id yet are left out", entry)
        return None
    if "match_id" in values:
        return sheet.id_of(entry, "match_id") if sheet.require(entry, *_NEEDED) else None
    if not sheet.require(entry, *_NEEDED, "date"):
        return None
    sheet.note(_NO_IDS, "add a match_id column")
    return made_up_id(values["date"], (id_from_name(values[side]) for side in SIDES))
