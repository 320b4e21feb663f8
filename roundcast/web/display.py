"""Numbers as text for air. The overlays follow the same rules: see static/format.js."""

import math
from decimal import ROUND_HALF_UP, Decimal

HIGH_LEVERAGE = 2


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
