"""Numbers and blanks as people type them. A `ValueError` says what a cell must hold."""

import re
import unicodedata
from functools import lru_cache

from roundcast.reading.findings import quoted

_BLANKS = frozenset(
    [
        "",
        "-",
        "--",
        "---",
        "–",
        "—",
        "N/A",
        "n/a",
        "N/a",
        "#N/A",
        "NA",
        "NULL",
        "null",
        "NaN",
        "nan",
    ]
)
_NUMBER = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,20})?|[.,]\d{1,20})([eE][+-]?\d{1,2})?", re.ASCII)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WHOLE_WITH_DECIMALS = re.compile(r"(0|[1-9]\d*)[.,]0{1,2}")
_ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d")


def is_blank(text: str) -> bool:
    """Empty, or one of the usual ways to write "nothing here"."""
    return text in _BLANKS


@lru_cache(maxsize=4096)
def read_number(text: str, most: float = float("inf")) -> float:
    """A number with a decimal point or comma. `most` can settle whether 1,234 is above 1000."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    if not _NUMBER.fullmatch(plain):
        raise ValueError(f"must be a number, not {quoted(text)}")
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        thousands = re.sub("[.,]", "", plain)
        if abs(int(thousands)) <= most:
            raise ValueError(
                f"{quoted(text)} could be {thousands} or have three decimals; "
                "write it without a thousands separator, or with fewer decimals"
            )
    return float(plain.replace(",", "."))


def read_whole(text: str, most: float = 999) -> int:
    """A whole number. `4.0` and `4,00` are 4."""
    number = read_number(text, most)
    if not number.is_integer():
        raise ValueError(f"must be a whole number, not {quoted(text)}")
    return int(number)


def read_id(text: str) -> str:
    """An id, which stays text: `007` keeps its zeros, but `6.0` is a spreadsheet's 6."""
    if _ROUNDED_BY_EXCEL.fullmatch(text):
        raise ValueError(
            f"{quoted(text)} is an id that a spreadsheet has rounded; "
            "format the column as text and enter it again"
        )
    whole = _WHOLE_WITH_DECIMALS.fullmatch(text)
    return whole[1] if whole else text
