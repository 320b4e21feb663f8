"""The cells of an xlsx workbook, as the text that a CSV of it would hold."""

import datetime as dt
import io
import warnings
import zipfile
from dataclasses import dataclass
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from roundcast.errors import Misconfigured, Problem, RoundcastError, TooLarge
from roundcast.extras import how_to_install
from roundcast.reading.clock_cells import clock_text
from roundcast.reading.findings import refusal
from roundcast.reading.values import UNCALCULATED

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_COLUMNS = 500

_NAMESPACE = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"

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
                Worksheet(sheet.title, sheet.sheet_state != "visible", _lines(sheet))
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


def _lines(sheet: Any) -> list[Line]:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    # Some writers state a wrong size, and openpyxl would stop there without a word.
    sheet.reset_dimensions()
    rows = {
        number: [_text(cell) for cell in cells[:MAX_COLUMNS]]
        for number, cells in enumerate(sheet.iter_rows(), start=1)
        if cells
    }
    # Streaming keeps memory small, but tells neither merged cells nor formulas from blanks.
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.removeprefix(_NAMESPACE)
            if tag == "c" and _is_uncalculated(element):
                row, column = coordinate_to_tuple(element.attrib["r"])
                _put(rows.setdefault(row, []), column, UNCALCULATED)
            elif tag == "mergeCell":
                column, top, _, bottom = range_boundaries(element.attrib["ref"])
                _fill_down(rows, column, top, bottom)
            elif tag == "row":
                element.clear()
    return sorted(rows.items())


def _is_uncalculated(cell: Element) -> bool:
    """A formula with no saved result. One of type `str` has a result, which may be empty text."""
    return (
        cell.find(f"{_NAMESPACE}f") is not None
        and not cell.findtext(f"{_NAMESPACE}v")
        and cell.get("t") not in ("str", "inlineStr")
        and "r" in cell.attrib
    )


def _fill_down(rows: dict[int, list[str]], column: int, top: int, bottom: int) -> None:
    for text in rows.get(top, [])[column - 1 : column]:
        for row in takewhile(rows.__contains__, range(top + 1, bottom + 1)):
            _put(rows[row], column, text)


def _put(cells: list[str], column: int, text: str) -> None:
    if column <= MAX_COLUMNS:
        cells += [""] * (column - len(cells))
        cells[column - 1] = text


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case float():
            # The digits that a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            return f"{value:.15g}"
        case dt.datetime() | dt.time() | dt.timedelta():
            return clock_text(value, cell.number_format)
    return str(value)
