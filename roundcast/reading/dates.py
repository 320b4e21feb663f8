"""Dates as people spell them, never guessing between 3 April and March 4."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from roundcast.reading.findings import quoted

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3], name[:4])
}
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b")
_TIME = re.compile(
    r"(t|,? (at )?)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(z|utc|gmt)?([+-]\d\d:?(\d\d)?)?$"
)
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof\b|[年月日]")
_PART = re.compile(r"[0-9]+|[^\s0-9/.,'-]+")
# From 1908: a lower number is more likely a year.
_SERIAL = re.compile(r"([1-7][0-9]{4}|[3-9][0-9]{3})([.,][0-9]+)?")
_SERIAL_EPOCH = dt.date(1899, 12, 30)
_LONGEST_DATE = 60


class AmbiguousDate(ValueError):
    """A date that could be read two ways. One option settles every such date of a file."""


class Dates:
    """Reads the dates of one file, where any 25/03/2026 settles what 03/04/2026 means."""

    def __init__(self, texts: Iterable[str] = (), order: DateOrder | None = None) -> None:
        self._known: dict[str, dt.date] = {}
        self._given = order
        self._proof: dict[DateOrder, str] = {}
        distinct = list(dict.fromkeys(texts))
        self._year_first = order == "ymd" or _may_be_year_first(distinct)
        for text in distinct:
            readings = self._readings(text)
            if len(readings) == 1 and (proved := next(iter(readings))):
                self._proof.setdefault(proved, text)

    def read(self, text: str) -> dt.date:
        """The date, or a `ValueError` that names the cause and the option that settles it."""
        if text not in self._known:
            self._known[text] = self._choose(text, self._readings(text))
        return self._known[text]

    def _readings(self, text: str) -> dict[DateOrder | None, dt.date]:
        readings = _readings(text)
        if not self._year_first:
            readings.pop("ymd", None)
        return readings

    def _choose(self, text: str, readings: dict[DateOrder | None, dt.date]) -> dt.date:
        if not readings:
            raise ValueError(f"must be a date, such as 2026-03-07, not {quoted(text)}")
        if None in readings:
            return readings[None]
        if self._given:
            if self._given not in readings:
                raise ValueError(f"{quoted(text)} is not a date in --date-order {self._given}")
            return readings[self._given]
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if len(self._proof) == 1 and (order := next(iter(self._proof))) in readings:
            return readings[order]
        either = " or ".join(f"{day.day} {day:%B %Y}" for day in readings.values())
        if len(self._proof) > 1:
            both = " and ".join(map(quoted, self._proof.values()))
            raise AmbiguousDate(
                f"{quoted(text)} could be {either}, as the file has both {both}; "
                "write its dates one way"
            )
        options = " or ".join(f"--date-order {order}" for order in readings)
        raise AmbiguousDate(f"{quoted(text)} could be {either}; give {options}")


def _may_be_year_first(texts: Iterable[str]) -> bool:
    """Few people write 26/03/07 year first, so it takes a sign: years vary less than days do."""
    days = [day for text in texts if (day := _readings(text).get("ymd"))]
    firsts, lasts = {day.year % 100 for day in days}, {day.day for day in days}
    if len(firsts) != len(lasts):
        return len(firsts) < len(lasts)
    return bool(days) and max(day.year for day in days) - 2000 > max(lasts)


def _readings(text: str) -> dict[DateOrder | None, dt.date]:
    """What the text means in each order that fits, or under `None` if its order is plain."""
    if len(text) > _LONGEST_DATE:
        return {}
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if serial := _SERIAL.fullmatch(plain):
        return {None: _SERIAL_EPOCH + dt.timedelta(days=int(serial[1]))}
    parts = _PART.findall(_ORDINAL.sub(" ", _WEEKDAY.sub("", _TIME.sub("", plain))))
    candidates: dict[DateOrder | None, dt.date | None]
    match parts:
        case [digits] if len(digits) == 8:
            candidates = {None: _date(digits[:4], digits[4:6], digits[6:])}
        case [year, month, day] if len(year) == 4 and year.isdigit():
            candidates = {None: _date(year, month, day)}
        case [day, month, year] if month in _MONTHS:
            candidates = {None: _date(year, month, day)}
        case [month, day, year] if month in _MONTHS:
            candidates = {None: _date(year, month, day)}
        case [first, second, third]:
            candidates = {"dmy": _date(third, second, first), "mdy": _date(third, first, second)}
            if len(third) <= 2 and len(first) == 2:
                candidates["ymd"] = _date(first, second, third)
        case _:
            candidates = {}
    return {order: day for order, day in candidates.items() if day}


def _date(year: str, month: str, day: str) -> dt.date | None:
    try:
        number = int(year)
        if len(year) == 2:
            # The latest such year that is not beyond next season.
            latest = dt.date.today().year + 1
            number = latest - (latest - number) % 100
        return dt.date(number, _MONTHS.get(month) or int(month), int(day)) if number > 999 else None
    except (ValueError, OverflowError):
        return None
