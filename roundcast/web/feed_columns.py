"""What the rows of every feed are made of. Given an empty view, each still names its columns."""

from collections.abc import Callable

from roundcast.columns import Table
from roundcast.models.core.aggregate import View
from roundcast.web.display import Shown, column_text, error_text, percents, record

Row = dict[str, object]


def copied(view: View, names: str) -> Row:
    return {name: view.get(name) for name in names.split()}


def with_text(view: View, name: str, text: Callable[[float | None], Shown]) -> Row:
    return {name: view.get(name), f"{name}_text": text(view.get(name))}


def tabled(table: Table, row: View) -> Row:
    """Each of a table's columns, with its text for air where that is not just the value."""
    cells: Row = {}
    estimates = {column.error: column for column in table.values()}
    for name, column in table.items():
        if column.format != "record":
            cells[name] = column.value(row)
        if name in estimates:
            cells[f"{name}_text"] = error_text(estimates[name], row)
        elif column.format not in ("text", "date", "flag", "count"):
            cells[f"{name}_text"] = column_text(column, row)
    return cells


def led_by(released: str, row: Row) -> Row:
    """Some tools map columns by position, so those added since the first release follow `stale`."""
    return dict.fromkeys([*released.split(), "stale"]) | row


def prefixed(prefix: str, row: Row) -> Row:
    return {f"{prefix}_{name}": value for name, value in row.items()}


def chances(wp: float | None, decided: bool, sides: tuple[str, str] = ("home", "away")) -> Row:
    (first, second), texts = sides, percents(wp, decided)
    return {
        f"{first}_wp": wp,
        f"{second}_wp": None if wp is None else 1 - wp,
        f"{first}_wp_text": texts[0],
        f"{second}_wp_text": texts[1],
    }


def record_text(counts: View) -> Shown:
    return record(counts["wins"], counts["losses"], counts["draws"]) if counts else Shown()
