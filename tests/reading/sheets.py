"""Small scoresheets, and ways to save them."""

import csv
import io
import json

import openpyxl
import pytest

from roundcast.errors import BadInput
from roundcast.models.codec import dump_event
from roundcast.reading.options import SheetOptions
from roundcast.reading.sheets import read_sheet

LEAGUE_HEADER = (
    "Match ID,Round Num,Date of Fight,Team,Fighter Name,Points Earned,Method,Weight Class,"
    "Round Phase"
)


def read(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_sheet(data, "sheet", SheetOptions(**{"season": "2026"} | options))


def events(content, **options):
    return [as_dict(event) for event in read(content, **options).events]


def as_dict(event):
    return json.loads(dump_event(event))


def warnings(content, **options):
    return "\n".join(read(content, **options).warnings)


def problems(content, **options):
    with pytest.raises(BadInput) as refused:
        read(content, **options)
    return [str(problem) for problem in refused.value.problems]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_xlsx(worksheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
