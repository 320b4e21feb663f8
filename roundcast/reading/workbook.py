"""The cells of an xlsx workbook, as the text that a CSV of it would hold."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from roundcast.errors import Misconfigured, Problem, RoundcastError, TooLarge
from roundcast.extras import how_to_install
from roundcast.reading.findings import refusal
from roundcast.reading.values import UNCALCULATED

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_COLUMNS = 500

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA_ALONE = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)

Line = tuple[int, list[str]]
"""A row's number, from 1, and its cells."""


@dataclass(frozen=True)
class Worksheet:
    title: str
    hidden: bool
    lines: list[Line]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes, name: str) -> list[Worksheet]:
    if not data.startswith(b"PK"):
        cause = "an old .xls or password-protected workbook; save it as plain .xlsx or CSV"
        raise refusal(name, cause)
    try:
        import openpyxl
    except ImportError:
        raise Misconfigured(
            f"{name}: reading xlsx needs openpyxl. {how_to_install('xlsx')}. "
            "Or save the sheet as CSV"
        ) from None
    try:
        _check_archive(data, name)
        # openpyxl warns of styles and extensions that it would lose on saving. We only read.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return [
                Worksheet(sheet.title, sheet.sheet_state != "visible", list(_lines(sheet)))
                for sheet in book.worksheets
            ]
    except RoundcastError:
        raise
    except Exception as error:
        # A damaged file surfaces as nearly any exception of zipfile, zlib, XML or openpyxl.
        raise refusal(name, f"a damaged workbook ({error}); save it again") from None


def _check_archive(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise refusal(name, "a zip, .ods or .numbers file; save the sheet as .xlsx or CSV")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            cause = f"unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB; save it as CSV"
            raise TooLarge([Problem(name, None, cause)])


def _lines(sheet: Any) -> Iterator[Line]:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    # Some writers state a wrong size, and openpyxl would stop there without a word.
    sheet.reset_dimensions()
    rows = {
        number: [_text(value) for value in values[:MAX_COLUMNS]]
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1)
        if values
    }
    # Streaming keeps memory small, but tells neither merged cells nor formulas from blanks.
    with sheet._get_source() as source:
        xml = source.read()
    for cell in _FORMULA_ALONE.findall(xml):
        row, column = coordinate_to_tuple(cell.decode())
        _put(rows.setdefault(row, []), column, UNCALCULATED)
    for merged in _MERGED.findall(xml):
        column, top, _, bottom = range_boundaries(merged.decode())
        for text in rows.get(top, [])[column - 1 : column]:
            for row in range(top + 1, bottom + 1):
                if row not in rows:
                    break
                _put(rows[row], column, text)
    yield from sorted(rows.items())


def _put(cells: list[str], column: int, text: str) -> None:
    if column <= MAX_COLUMNS:
        cells += [""] * (column - len(cells))
        cells[column - 1] = text


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case dt.datetime():
            return value.date().isoformat()
        case float():
            # The digits that a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            return f"{value:.15g}"
        case dt.timedelta():
            return str(value).zfill(8)
    return str(value)
