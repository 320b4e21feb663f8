"""Events from a scoresheet, in whichever layout it has."""

import re
from dataclasses import replace

from roundcast.errors import Problem
from roundcast.reading.bout_rows import read_bout_rows
from roundcast.reading.entries import Scoresheet
from roundcast.reading.fighter_rows import read_fighter_rows
from roundcast.reading.findings import Problems, Reading, hint, quoted, refusal, some
from roundcast.reading.grid import Grid, Layout, read_grids
from roundcast.reading.layouts import BOUT_ROWS, FIGHTER_ROWS, LAYOUTS, ROUND_ROWS
from roundcast.reading.matches import gather_matches
from roundcast.reading.options import SheetOptions
from roundcast.reading.round_rows import read_round_rows
from roundcast.reading.schedules import add_matches

_ONE_VALUE_MAY_DO = ("match_id", "date")
"""Required columns that a sheet of a single match or night can leave to `--fill`."""


def read_sheet(data: bytes, name: str, options: SheetOptions) -> Reading:
    """The sheet's events, or `BadInput` with every bad row in the sheet's order."""
    _check_fill(options)
    problems = Problems()
    layouts = [_with_filled(layout, options) for layout in LAYOUTS]
    grids = read_grids(data, name, layouts, problems, options.encoding, options.worksheet)
    sheet = Scoresheet(name, grids, options, problems)

    def grids_of(layout: Layout) -> list[Grid]:
        return [grid for grid in grids if grid.layout.name == layout.name]

    for layout, read_rows in ((ROUND_ROWS, read_round_rows), (FIGHTER_ROWS, read_fighter_rows)):
        matches = gather_matches(sheet, grids_of(layout))
        for match in matches:
            read_rows(sheet, match)
        add_matches(sheet, matches)
    read_bout_rows(sheet, grids_of(BOUT_ROWS))
    problems.raise_any(order=_sheet_order)

    reading = sheet.reading
    for grid in grids:
        reading.warnings += grid.warnings + _ignored_columns(grid)
    reading.warnings += sheet.warnings()
    if not any(grid.rows for grid in grids):
        raise refusal(name, "has a header but no rows")
    reading.sheet_events = list(reading.events)
    return reading


def _check_fill(options: SheetOptions) -> None:
    for heading in options.fill:
        if not any(layout.column(heading) for layout in LAYOUTS):
            known = [column for layout in LAYOUTS for column in layout.synonyms]
            raise refusal("--fill", f"no column is called {quoted(heading)}{hint(heading, known)}")


def _with_filled(layout: Layout, options: SheetOptions) -> Layout:
    filled = [name for name in map(layout.column, options.fill) if name in _ONE_VALUE_MAY_DO]
    required = [column for column in layout.required if column not in filled]
    return replace(layout, required=required, optional=[*layout.optional, *filter(None, filled)])


def _ignored_columns(grid: Grid) -> list[str]:
    absent = [column for column in grid.layout.synonyms if column not in grid.places]
    ignored = [
        quoted(heading) + hint(heading, absent) if heading else f"column {at + 1} (no heading)"
        for at, heading in enumerate(grid.header)
        if at not in grid.places.values() and any(row.cells[at] for row in grid.rows)
    ]
    # A likely misspelling matters more than a column of notes.
    ignored.sort(key=lambda text: not text.endswith("?)"))
    return [f"{grid.name}: columns that are not read: {some(ignored)}"] if ignored else []


def _sheet_order(problem: Problem) -> tuple[str, int]:
    found = re.fullmatch(r"(.*), line (\d+)", problem.position or "")
    return (found[1], int(found[2])) if found else ("", 0)
