"""Finding damage in the embedded log, and reading around it."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from roundcast.streams.log.contract import Record
from roundcast.streams.log.records import iso_time
from roundcast.streams.log.sqlite.database import Damaged, connect, explained, size_in_bytes

# No event fits in fewer, so this bounds the search when the last page is the damaged one.
SMALLEST_ROW_BYTES = 64
FROM_ROW = "SELECT rowid, topic, appended_ms, 0, position, value FROM records WHERE rowid >= ?"


class Salvage(NamedTuple):
    records: dict[str, list[Record]]
    """By topic, in order."""
    losses: list[str]
    """Each run of records that could not be read, for a person."""


def require_sound(file: Path) -> None:
    """Reads every page. Scoring reads only the newest, until Redis needs refilling."""
    with explained(file), closing(connect(file)) as database:
        if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged(file)


def salvage(file: Path) -> Salvage:
    """Row by row and without the index, so that a bad page costs only the rows below it."""
    found = Salvage(defaultdict(list), [])
    with explained(file), closing(connect(file)) as database:
        try:
            most_rows = size_in_bytes(database) // SMALLEST_ROW_BYTES
        except sqlite3.DatabaseError:
            return Salvage({}, ["every record, as the file's first page is damaged"])
        database.execute("BEGIN")
        row_id, unread, since_ms = 1, 0, None
        while row_id <= most_rows:
            try:
                row = database.execute(f"{FROM_ROW} LIMIT 1", (row_id,)).fetchone()
            except sqlite3.DatabaseError:
                row_id, unread = row_id + 1, unread + 1
                continue
            if row is None:
                break
            found.records[row[1]].append(record := Record._make(row[2:]))
            if unread:
                period = f"from {_when(since_ms)} to {_when(record.appended_ms)}"
                found.losses.append(f"{unread:,} records, appended {period}")
            row_id, unread, since_ms = row[0] + 1, 0, record.appended_ms
    if unread:
        found.losses.append(f"the last records, appended from {_when(since_ms)} on")
    return found


def _when(time_ms: int | None) -> str:
    return "the start" if time_ms is None else iso_time(time_ms)
