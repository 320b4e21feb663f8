"""Sheets with one row for each bout, and `red_…` and `blue_…` columns."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from roundcast.models.core.fields import id_from_name
from roundcast.models.events import BoutCompleted, BoutStats, Corner, PriorRecord
from roundcast.reading.entries import Entry, Readers, Scoresheet
from roundcast.reading.findings import quoted
from roundcast.reading.grid import Grid
from roundcast.reading.spellings import as_typed, spell_one_way
from roundcast.reading.values import choice, event_type, read_id, read_number, whole_between

CORNERS = ("red", "blue")
_GROUPS = {"record": tuple(PriorRecord.model_fields), "stats": tuple(BoutStats.model_fields)}
_CORNER_COLUMNS = tuple(name for name in Corner.model_fields if name not in _GROUPS)

_RECORD = re.compile(r"(\d{1,4}) ?[-–] ?(\d{1,4})(?: ?[-–] ?(\d{1,4}))?(?: ?\(\d+ ?(?:NC|KOs?)\))?")
_MINUTES_AND_SECONDS = re.compile(r"(?:0?0:)?(\d{1,3}):([0-5]\d)")

_result = choice(
    red=("red corner", "red win", "red wins"),
    blue=("blue corner", "blue win", "blue wins"),
    draw=("d", "tie", "split draw", "majority draw", "technical draw"),
    no_contest=("nc",),
)
_method = choice(
    ko=("tko", "ko/tko", "tko/ko", "knockout", "technical knockout", "rtd", "rsc", "stoppage"),
    submission=("sub", "technical submission"),
    decision=(
        *("dec", "ud", "sd", "md", "td", "pts", "points", "u-dec", "s-dec", "m-dec"),
        *(f"{kind} decision" for kind in ("unanimous", "split", "majority", "technical")),
    ),
    dq=("disqualification", "disqualified"),
    other=("nc", "no contest", "overturned", "could not continue"),
)


def _record(text: str) -> dict[str, int]:
    found = _RECORD.fullmatch(text)
    # A spreadsheet turns 20-2-1 into a date.
    if not found or len(found[1]) == 4:
        raise ValueError(f"must be wins-losses-draws, such as 20-2-1, not {quoted(text)}")
    counts = zip(_GROUPS["record"], found.groups(), strict=True)
    return {name: int(count) for name, count in counts if count}


def _seconds(text: str) -> float:
    if found := _MINUTES_AND_SECONDS.fullmatch(text):
        return 60 * int(found[1]) + int(found[2])
    if ":" in text:
        raise ValueError(f"must be seconds, or minutes and seconds as 0:02:30, not {quoted(text)}")
    return read_number(text, most=3600)


def _centimetres(text: str) -> float:
    return read_number(re.sub(r"(?i)(?<=\d) ?cm$", "", text), most=300)


_count = whole_between(0, 999)
_CORNER_READERS: Readers = {
    **dict.fromkeys((*_GROUPS["record"], *_GROUPS["stats"]), _count),
    **dict.fromkeys(("rating", "fight_iq"), lambda text: read_number(text, most=100)),
    "id": read_id,
    **dict.fromkeys(("height_cm", "reach_cm"), _centimetres),
    "record": _record,
    "control_seconds": _seconds,
}
_READERS: Readers = {
    **{f"{side}_{name}": read for side in CORNERS for name, read in _CORNER_READERS.items()},
    "sport": choice(boxing=(), mma=("mixed martial arts",)),
    "pool": read_id,
    "bout_id": read_id,
    "order": whole_between(-(2**53), 2**53),
    # Detail follows a dash or a bracket: `Decision - Split`, `TKO (punches)`.
    "method": lambda text: _method(re.split(r" [-–] |\(", text)[0]),
    "decision": choice(
        unanimous=("ud", "u-dec", "unanimous decision"),
        majority=("md", "m-dec", "majority decision"),
        split=("sd", "s-dec", "split decision"),
    ),
    "duration_seconds": _seconds,
    "limit_lb": lambda text: read_number(re.sub(r"(?i)(?<=\d) ?lbs?\.?$", "", text), most=999),
    "rounds": whole_between(1, 99),
    "title": choice(
        none=("no", "n", "false", "0"), interim=(), undisputed=("yes", "y", "true", "1")
    ),
    "revision": whole_between(1, 2**53),
    "type": event_type("bout_completed"),
}


def read_bout_rows(sheet: Scoresheet, grids: Sequence[Grid]) -> None:
    if any("bout_id" not in grid.places for grid in grids):
        about = "ids are made from dates and names, so editing one makes a new bout"
        sheet.note(about, "add a bout_id column")
    entries = [entry for grid in grids for entry in sheet.entries(grid, _READERS) if entry.readable]
    spell_one_way(sheet, entries)
    for entry in entries:
        if "result" not in entry.values:
            sheet.note("bouts with no result are left out", entry)
        elif sheet.require(entry, "sport", "pool", "date", "red_name", "blue_name"):
            _read_bout(sheet, entry)


def _read_bout(sheet: Scoresheet, entry: Entry) -> None:
    values = entry.values
    if "bout_id" in entry.row.grid.places and not sheet.require(entry, "bout_id"):
        return
    try:
        result = _winner(values)
    except ValueError:
        choices = "red, blue, draw, no_contest or the winner's name"
        sheet.refuse(entry, "result", f"must be {choices}, not {quoted(values['result'])}")
        return
    fields = {
        **_picked(values, "", BoutCompleted.model_fields),
        "type": "bout_completed",
        "bout_id": values.get("bout_id") or _made_up_id(values),
        "result": result,
        **{side: _corner(values, side) for side in CORNERS},
    }
    if event := sheet.event(fields, lambda field: (entry, _column(field))):
        sheet.add(event, entry, f"bout {quoted(event.subject)}")


def _winner(values: dict[str, Any]) -> str:
    winner = id_from_name(as_typed(values["result"]))
    named = [side for side in CORNERS if id_from_name(as_typed(values[f"{side}_name"])) == winner]
    return named[0] if len(named) == 1 else _result(values["result"])


def _made_up_id(values: dict[str, Any]) -> str:
    athletes = (
        values.get(f"{side}_id") or id_from_name(values[f"{side}_name"]) for side in CORNERS
    )
    return f"{values['date']}-{'-v-'.join(sorted(athletes))}"


def _corner(values: dict[str, Any], side: str) -> dict[str, Any]:
    corner = _picked(values, f"{side}_", _CORNER_COLUMNS)
    for group, columns in _GROUPS.items():
        if parts := values.get(f"{side}_{group}", {}) | _picked(values, f"{side}_", columns):
            corner[group] = parts
    return corner


def _picked(values: dict[str, Any], prefix: str, names: Iterable[str]) -> dict[str, Any]:
    return {name: values[prefix + name] for name in names if prefix + name in values}


def _column(field: str) -> str:
    """`red.stats.knockdowns` came from `red_knockdowns`."""
    side, *inner = field.split(".")
    return f"{side}_{inner[-1]}" if inner else side
