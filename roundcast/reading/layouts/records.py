"""An athlete's record: one row for each bout, told from their side."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from roundcast.models.core.fields import id_from_name
from roundcast.models.core.names import name_key
from roundcast.reading.findings import quoted
from roundcast.reading.layouts.bout_columns import BOUT, ENDING
from roundcast.reading.layouts.bouts import LENGTH, Bout, add_bouts, bouts_in, with_rematches
from roundcast.reading.layouts.layout import SheetLayout, also_headed
from roundcast.reading.layouts.matches import MATCH
from roundcast.reading.scoresheet import Column, Entry, Scoresheet
from roundcast.reading.values import as_typed, read_id, read_round, read_seconds

# Round 5 of 12 is `5 (12), 2:31` or `5/12`.
_ROUND_AND_TIME = re.compile(r"(\d+) ?(?:\(\d+\)|/ ?\d+)?(?:,? (\d+:\d\d))?")


def _round_and_time(text: str) -> dict[str, float]:
    found = _ROUND_AND_TIME.fullmatch(text)
    number, time = found.groups() if found else (text, None)
    return {"rounds": read_round(number)} | ({"time_seconds": read_seconds(time)} if time else {})


def _read(sheet: Scoresheet, entries: Sequence[Entry]) -> None:
    by_athlete: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.readable and sheet.require(entry, "athlete", "opponent"):
            by_athlete[_id(entry.values, "athlete")].append(_in_corners(entry))
    bouts: dict[tuple[str, ...], Bout] = {}
    for own in by_athlete.values():
        for bout in with_rematches(sheet, bouts_in(sheet, own)):
            if "bout_id" not in bout.entry.values:
                # The other side's record may be typed with other apostrophes.
                bout.fields["bout_id"] = as_typed(bout.fields["bout_id"])
            key = tuple(bout.fields[name] for name in ("sport", "pool", "bout_id"))
            if (first := bouts.setdefault(key, bout)) is not bout:
                _join(sheet, first, bout)
    add_bouts(sheet, bouts.values())


RECORDS = SheetLayout(
    "an athlete's bouts",
    {
        **BOUT,
        **{name: column for name, column in ENDING.items() if name != "outcome"},
        **LENGTH,
        # Not `Bout` or `No.`: those count the athlete's own bouts, as the opponent's do theirs.
        "bout_id": Column("fight id", read=read_id),
        "athlete": Column("fighter", "boxer", "name", "athlete name", "fighter name", "boxer name"),
        "athlete_id": Column("fighter id", "boxer id", read=read_id),
        "opponent": Column("opponent name", "opp", "against", "versus", "vs"),
        "opponent_id": Column(read=read_id),
        "result": Column("res", "w/l", "w/l/d", "outcome"),
        "method": also_headed(ENDING["method"], "type"),
        "rounds": Column(*LENGTH["rounds"].headings, "rd", "round, time", read=_round_and_time),
        "time_seconds": also_headed(ENDING["time_seconds"], "time"),
    },
    required=("date", "opponent", "result|winner", "athlete"),
    fillable=("athlete",),
    read=_read,
    unless=("match_id", *MATCH["match_id"].headings),
)


def _id(values: dict[str, Any], who: str) -> str:
    return values.get(f"{who}_id") or id_from_name(values[who])


def _in_corners(entry: Entry) -> Entry:
    """The row as a sheet of bouts would have it.

    Red is the first by id, so that a bout is the same event from both of its sides.
    """
    values = entry.values | entry.values.get("rounds", {})
    people = sorted(("athlete", "opponent"), key=lambda who: _id(values, who))
    for side, who in zip(("red", "blue"), people, strict=True):
        values[f"{side}_name"] = values[who]
        if f"{who}_id" in values:
            values[f"{side}_id"] = values[f"{who}_id"]
    values["seen_from"] = "red" if people[0] == "athlete" else "blue"
    return Entry(entry.row, values, entry.readable)


def _join(sheet: Scoresheet, first: Bout, second: Bout) -> None:
    """Two rows of one bout. Either may give what the other leaves out."""
    for name, value in second.fields.items():
        if first.fields.get(name) is None:
            first.fields[name] = value
        elif value is not None and name_key(str(value)) != name_key(str(first.fields[name])):
            called = f"the {name} of bout {quoted(first.fields['bout_id'])}"
            sheet.refuse_repeat(second.entry, first.entry, called)
            return
    sheet.note("bouts that are listed twice count once", second.entry)
