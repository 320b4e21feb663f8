"""The judges' cards and the deductions, where a folder of UFC bouts has them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from roundcast.importers.folder import Folder, by_key, cell
from roundcast.importers.ufc_rounds import read_count
from roundcast.reading.findings import quoted
from roundcast.reading.grid import Row
from roundcast.reading.header import Layout
from roundcast.reading.values import is_blank, read_id

JUDGES = Layout("judges", required=("bout_id", "round", "judge", "red_points", "blue_points"))
DEDUCTIONS = Layout(
    "deductions", required=("bout_id", "round", "corner", "points"), optional=("reason",)
)

Entry = tuple[Row, dict[str, Any]]
"""A row, and the fields of its event."""


class Scorecards:
    def __init__(self, folder: Folder, last_rounds: Mapping[str, int | None]) -> None:
        """`last_rounds` has every bout of the folder, and the round that it ended in."""
        self._folder, self._last_rounds = folder, last_rounds
        self._cards = self._by_round(JUDGES, "judge", read_count)
        self._deductions = self._by_round(DEDUCTIONS, "corner", str.casefold)

    def cards(self, bout_id: str, number: int) -> list[Entry]:
        return [
            (row, {"type": "round_scored", **_counts(row, *JUDGES.required[1:])})
            for row in self._cards.get((bout_id, number), ())
        ]

    def deductions(self, bout_id: str, number: int) -> list[Entry]:
        return [(row, _deduction(row)) for row in self._deductions.get((bout_id, number), ())]

    def _by_round(
        self, layout: Layout, whose: str, read: Callable[[str], int | str]
    ) -> dict[tuple[str, int], list[Row]]:
        def key_of(row: Row) -> tuple[str, int, int | str]:
            bout_id, number = cell(row, "bout_id", read_id), cell(row, "round", read_count)
            return bout_id, number, cell(row, whose, read)

        rows = by_key(self._folder.rows(layout) if self._folder.has(layout) else (), key_of)
        found: defaultdict[tuple[str, int], list[Row]] = defaultdict(list)
        strays: dict[str, Row] = {}
        for (bout_id, number, _), row in sorted(rows.items()):
            if bout_id not in self._last_rounds:
                strays.setdefault(f"there is no bout {quoted(bout_id)}", row)
            elif not 1 <= number <= (self._last_rounds[bout_id] or 0):
                strays.setdefault(f"bout {bout_id} had no round {number}", row)
            else:
                found[bout_id, number].append(row)
        for cause, row in strays.items():
            self._folder.warn(row, f"left out, as {cause}")
        return found


def _deduction(row: Row) -> dict[str, Any]:
    return {
        "type": "points_deducted",
        **_counts(row, "round", "points"),
        "corner": row["corner"].casefold(),
        "reason": None if is_blank(row["reason"]) else row["reason"],
    }


def _counts(row: Row, *columns: str) -> dict[str, int]:
    return {column: cell(row, column, read_count) for column in columns}
