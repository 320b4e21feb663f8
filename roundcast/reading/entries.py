"""A scoresheet's rows as typed values, and its events with every problem traced to a cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from roundcast.errors import BadInput
from roundcast.models.codec import check_not_ahead, parse_event
from roundcast.models.core.event import Event
from roundcast.reading.dates import AmbiguousDate, Dates
from roundcast.reading.findings import Problems, Reading, quoted, some
from roundcast.reading.grid import Grid, Row
from roundcast.reading.json_events import today
from roundcast.reading.options import SheetOptions
from roundcast.reading.values import is_blank, read_text

Readers = Mapping[str, Callable[[str], object]]
"""How to read each column that is not plain text or a date."""

_DATE_COLUMNS = ("date", "red_born", "blue_born")


@dataclass(frozen=True, slots=True)
class Entry:
    """One row's values by column. Blank and unreadable cells are left out."""

    row: Row
    values: dict[str, Any]
    readable: bool

    def place(self, other: "Entry") -> str:
        """Where `other` is, as seen from here."""
        return f"line {other.row.line}" if other.row.grid is self.row.grid else other.row.position


Blame = Callable[[str], tuple[Entry, str]]
"""The row and column that an event's field came from."""


class Scoresheet:
    """One file while it is read: its entries go out, and its events and problems come in."""

    def __init__(
        self, name: str, grids: Sequence[Grid], options: SheetOptions, problems: Problems
    ) -> None:
        self.name = name
        self.options = options
        self.reading = Reading()
        self.today = today()
        self._problems = problems
        self._said: set[tuple[str, str]] = set()
        self._versions: dict[tuple[str, str, str, int], tuple[Event, Entry]] = {}
        self._notes: dict[str, list[str]] = {}
        self._dates = Dates(
            (
                row[column]
                for grid in grids
                for column in _DATE_COLUMNS
                if column in grid.places
                for row in grid.rows
            ),
            options.date_order,
        )

    def entries(self, grid: Grid, readers: Readers) -> Iterator[Entry]:
        readers = {**readers, **dict.fromkeys(_DATE_COLUMNS, self._dates.read)}
        defaults = self._defaults(grid, readers)
        columns = [(name, at, readers.get(name, read_text)) for name, at in grid.places.items()]
        for row in grid.rows:
            values, readable = dict(defaults), True
            for column, at, read in columns:
                text = row.cells[at]
                # N/A is how events, too, say that a round had no fighter.
                if is_blank(text) and not (text == "N/A" and column.endswith("fighter")):
                    continue
                try:
                    values[column] = read(text)
                except ValueError as error:
                    readable = False
                    if not isinstance(error, AmbiguousDate) or self._first_time(grid, "dates"):
                        self._problems.add(row.position, grid.heading(column), str(error))
            yield Entry(row, values, readable)

    def refuse(self, entry: Entry, column: str | None, cause: str) -> None:
        heading = column and entry.row.grid.heading(column)
        self._problems.add(entry.row.position, heading, cause)

    def require(self, entry: Entry, *columns: str) -> bool:
        """Whether the entry has these values. A missing column is reported once."""
        grid = entry.row.grid
        missing = [column for column in columns if column not in entry.values]
        for column in missing:
            if column in grid.places:
                if is_blank(text := entry.row[column]):
                    cause = f"needs a value, not {quoted(text)}" if text else "is blank"
                    self.refuse(entry, column, cause)
            elif self._first_time(grid, column):
                option = "--season NAME" if column == "season" else f"--fill {column}=VALUE"
                cause = f"has no {column} column; add one, or give {option}"
                self._problems.add(grid.name, None, cause)
        return not missing

    def agreed(self, entries: Sequence[Entry], columns: Sequence[str]) -> dict[str, Any]:
        """Values that these rows share. One row may give a value for them all."""
        shared = {}
        for column in columns:
            having = [entry for entry in entries if column in entry.values]
            # A value in a cell outranks one that an option filled in.
            having = [entry for entry in having if not is_blank(entry.row[column])] or having[:1]
            if not having:
                continue
            first = having[0]
            value = shared[column] = first.values[column]
            for entry in having:
                other = entry.values[column]
                if other != value and str(other).casefold() != str(value).casefold():
                    there = f"{entry.place(first)} has {quoted(str(value))}"
                    self.refuse(entry, column, f"is {quoted(str(other))}, but {there}")
                    break
        return shared

    def event(self, fields: Mapping[str, object], blame: Blame) -> Event | None:
        """The event of these fields, checked as any other is. `None` once its problems are in."""
        try:
            event = parse_event(orjson.dumps(fields))
            check_not_ahead(event, self.today)
        except BadInput as error:
            for problem in error.problems:
                self.refuse(*blame(problem.field or ""), problem.cause)
            return None
        return event

    def add(self, event: Event, entry: Entry, called: str) -> None:
        """Take an event. Two rows for one fact are more likely a slip than a correction."""
        key = (event.unit, event.subject, event.fact, event.revision)
        earlier, earlier_entry = self._versions.setdefault(key, (event, entry))
        if earlier is event:
            self.reading.events.append(event)
        elif earlier == event:
            self.note("repeated rows count once", entry)
        else:
            self.refuse_repeat(entry, earlier_entry, called)

    def refuse_repeat(self, entry: Entry, earlier: Entry, called: str) -> None:
        one_sheet = entry.row.grid is earlier.row.grid
        remedy = "keep one" if one_sheet else "pick one with --worksheet, or add a season column"
        self.refuse(entry, None, f"{called} differs from {entry.place(earlier)}; {remedy}")

    def note(self, about: str, example: Entry | str) -> None:
        """Add to the one warning on this subject."""
        if isinstance(example, Entry):
            example = example.row.position.removeprefix(self.name).lstrip(", ")
        self._notes.setdefault(about, []).append(example)

    def warnings(self) -> list[str]:
        return [f"{self.name}: {about}: {some(found)}" for about, found in self._notes.items()]

    def _defaults(self, grid: Grid, readers: Readers) -> dict[str, object]:
        defaults = {}
        for heading, text in self.options.defaults().items():
            if column := grid.layout.column(heading):
                try:
                    defaults[column] = readers.get(column, read_text)(text.strip())
                except ValueError as error:
                    self._problems.add("options", heading, str(error))
                    self._said.add((grid.name, column))
        return defaults

    def _first_time(self, grid: Grid, subject: str) -> bool:
        first = (grid.name, subject) not in self._said
        self._said.add((grid.name, subject))
        return first
