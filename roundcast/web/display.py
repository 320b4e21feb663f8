"""Numbers as text for air. The overlays follow the same rules: see static/format.js."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from roundcast.columns import Column
from roundcast.models.core.aggregate import View

HIGH_LEVERAGE = 2
AIR_DIGITS = 2
METHODS = {
    "ko": "KO/TKO",
    "submission": "Submission",
    "dq": "Disqualification",
    "other": "Stoppage",
}
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_ABBREVIATION = re.compile(r"\b(t?ko|r?td|rsc|dq|dsq|nc|[usm]d)\b", re.IGNORECASE)


class Shown(str):
    """Text that we made from a number. Unlike a user's, it is safe in a spreadsheet as it is."""


def percents(home_wp: float | None, decided: bool) -> tuple[Shown, Shown]:
    """Home and away, which always add up to 100. Only a decided match reads 0% or 100%."""
    if home_wp is None:
        return Shown(), Shown()
    home = math.floor(home_wp * 100 + 0.5)
    if home == 0 and (home_wp > 0 or not decided):
        return Shown("<1%"), Shown(">99%")
    if home == 100 and (home_wp < 1 or not decided):
        return Shown(">99%"), Shown("<1%")
    return Shown(f"{home}%"), Shown(f"{100 - home}%")


def percent(probability: float | None) -> Shown:
    return percents(probability, decided=True)[0]


def signed(number: float | None, digits: int = 2) -> Shown:
    """0.5 is `+0.50`. What rounds to zero has no sign."""
    if number is None:
        return Shown()
    rounded = Decimal(number).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
    return Shown(f"{rounded:+}" if rounded else abs(rounded))


def fixed(number: float | None, digits: int = 1) -> Shown:
    return Shown(signed(number, digits).removeprefix("+"))


def times(leverage: float | None) -> Shown:
    return Shown("" if leverage is None else f"{fixed(leverage)}×")


def record(wins: int, losses: int, draws: int) -> Shown:
    """With en dashes, as a spreadsheet reads `20-2-1` as a date."""
    return Shown("–".join(map(str, (wins, losses, draws) if draws else (wins, losses))))


def points(red: int | None, blue: int | None) -> Shown:
    return Shown("" if red is None else f"{red}–{blue}")


def centimetres(length: float | None) -> Shown:
    return Shown("" if length is None else f"{fixed(length, digits=0)} cm")


def clock(seconds: float | None) -> Shown:
    """94 is `1:34`."""
    return Shown("" if seconds is None else "{}:{:02}".format(*divmod(int(seconds), 60)))


def spoken(text: str | None) -> str:
    """A feed's method or weight class: `split_decision` is `Split decision`, and `tko` is `TKO`."""
    words = _ABBREVIATION.sub(lambda found: found[0].upper(), (text or "").replace("_", " "))
    return words[:1].upper() + words[1:]


def bout_result(bout: View) -> str:
    """`Split decision`, or `KO/TKO, round 2, 1:34`. Empty until the bout has ended."""
    went_the_distance = bout.get("method") == "decision" and not bout["technical"]
    is_timed = bout.get("result") and bout["round"] and not went_the_distance
    when = [f"round {bout['round']}", clock(bout["time_seconds"])] if is_timed else []
    return ", ".join(filter(None, [bout_method(bout), *when]))


def bout_method(bout: View) -> str:
    """The same without the round and the time."""
    if not (result := bout.get("result")):
        return "Cancelled" if bout.get("status") == "cancelled" else ""
    if result == "no_contest":
        return "No contest"
    if result != "draw" and bout["method"] != "decision":
        return METHODS.get(bout["method"], "Win")
    noun = "draw" if result == "draw" else "decision"
    words = ["technical" if bout["technical"] else None, bout["decision"], noun]
    return " ".join(filter(None, words)).capitalize()


def movement(rank: int | None, previous_rank: int | None) -> Shown:
    """`Up three, to number four`."""
    if rank is None:
        return Shown()
    place = f"number {_in_words(rank)}"
    if previous_rank is None:
        return Shown(f"New, at {place}")
    if previous_rank == rank:
        return Shown(f"Still {place}")
    way = "Up" if rank < previous_rank else "Down"
    return Shown(f"{way} {_in_words(abs(previous_rank - rank))}, to {place}")


def _in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


_COLUMN_FORMATS: dict[str, Callable[[Any, int], str]] = {
    "count": lambda count, _: str(count),
    "fixed": fixed,
    "signed": signed,
    "percent": lambda number, digits: f"{signed(number, digits)}%",
    "times": lambda leverage, _: times(leverage),
    "record": lambda results, _: record(results["wins"], results["losses"], results["draws"]),
    "streak": lambda run, _: f"{'W' if run > 0 else 'L'}{abs(run)}" if run else "",
    "move": lambda places, _: f"{'▲' if places > 0 else '▼'}{abs(places)}" if places else "",
}


def column_text(column: Column, row: View) -> Shown:
    if (value := column.value(row)) is None:
        return Shown("New" if column.is_new(row) else "")
    return Shown(_COLUMN_FORMATS[column.format](value, min(column.digits, AIR_DIGITS)))


def error_text(column: Column, row: View) -> Shown:
    """`±0.21`, beside a figure that is an estimate."""
    error = row.get(column.error) if column.error else None
    return Shown("" if error is None else f"±{fixed(error, min(column.digits, AIR_DIGITS))}")
