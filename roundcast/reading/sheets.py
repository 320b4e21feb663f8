"""Events from a scoresheet, in whichever layout it has."""

import re
from collections.abc import Iterable, Sequence

from roundcast.errors import Problem
from roundcast.reading.dates import Dates
from roundcast.reading.findings import Problems, Reading, hint, quoted, refusal
from roundcast.reading.grid import Grid, read_grids
from roundcast.reading.header import heading_key
from roundcast.reading.layouts import FIXTURES, LAYOUTS, RESULTS, SheetLayout
from roundcast.reading.options import SheetOptions
from roundcast.reading.scoresheet import DATE_COLUMNS, Scoresheet
from roundcast.reading.unread import unread_columns


def read_sheet(data: bytes, name: str, options: SheetOptions) -> Reading:
    """The sheet's events, or `BadInput` with every bad row in the sheet's order."""
    _check_options(options)
    problems = Problems()
    layouts = [layout.given(options) for layout in LAYOUTS]
    grids = read_grids(data, name, layouts, problems, options.encoding, options.worksheet)
    dates = Dates(_date_cells(grids), options.date_order)
    # A workbook's results build on its fixtures, as they would if published after them.
    readings = [
        _read(Scoresheet(name, options, dates, problems), grids, some)
        for some in ([FIXTURES], RESULTS)
    ]
    problems.raise_any(order=_sheet_order)
    if not any(grid.rows for grid in grids):
        raise refusal(name, "has a header but no rows")

    unread = [text for one in grids for text in one.warnings + unread_columns(one)]
    fixtures, results = readings
    return Reading(fixtures.events + results.events, unread + fixtures.warnings + results.warnings)


def _read(sheet: Scoresheet, grids: Sequence[Grid], layouts: Iterable[SheetLayout]) -> Reading:
    for layout in layouts:
        filled = layout.by_column(sheet.options.defaults())
        entries = [
            entry
            for grid in grids
            if grid.layout.name == layout.name
            for entry in sheet.entries(grid, layout.columns, filled)
        ]
        layout.read(sheet, entries)
    sheet.reading.warnings += sheet.warnings()
    return sheet.reading


def _date_cells(grids: Iterable[Grid]) -> Iterable[str]:
    columns = ((grid, name) for grid in grids for name in DATE_COLUMNS if name in grid.places)
    return (row[name] for grid, name in columns for row in grid.rows)


def _check_options(options: SheetOptions) -> None:
    for option, given in ("--fill", options.fill), ("--column", options.columns):
        for name in given:
            if not any(layout.by_column({name: ""}) for layout in LAYOUTS):
                known = [column for layout in LAYOUTS for column in layout.columns]
                raise refusal(option, f"no column is called {quoted(name)}{hint(name, known)}")
    fields: dict[str, str] = {}
    for name, heading in options.columns.items():
        if heading.strip() and (other := fields.setdefault(heading_key(heading), name)) != name:
            raise refusal("--column", f"{quoted(heading)} is given for both {other} and {name}")


def _sheet_order(problem: Problem) -> tuple[str, int]:
    found = re.fullmatch(r"(.*), line (\d+)", problem.position or "")
    return (found[1], int(found[2])) if found else ("", 0)
