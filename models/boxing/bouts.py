"""A bout as one of its two boxers saw it."""

import datetime as dt
from typing import NamedTuple

from roundcast.models.boxing.divisions import division_limit_lb
from roundcast.models.careers import MergedCorner, Outcome, bout_order, is_division
from roundcast.models.events import BoutCompleted, Corner, Method

BoutOrder = tuple[dt.date, int, str]
"""Where a bout comes in a career: its date, order and id."""

_OUTCOMES: dict[str, tuple[Outcome, Outcome]] = {
    "red": ("W", "L"),
    "blue": ("L", "W"),
    "draw": ("D", "D"),
    "no_contest": ("N", "N"),
}


class WinLossDraw(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def after(self, outcome: Outcome) -> "WinLossDraw":
        wins, losses, draws = self
        return WinLossDraw(
            wins + (outcome == "W"), losses + (outcome == "L"), draws + (outcome == "D")
        )


class Bout(NamedTuple):
    place: BoutOrder
    opponent_record: WinLossDraw
    """On the night. The only field that another bout can change."""
    given_record: WinLossDraw | None
    """The boxer's own record before the bout, if the feed gave it."""
    opponent_id: str
    outcome: Outcome
    name: str
    height_cm: float | None
    division: str | None
    limit_lb: float | None
    bout_id: str
    method: Method | None
    born: int | None
    """The date's ordinal."""
    reach_cm: float | None
    is_merged: bool = False
    """Whether it was fought under an id that has been merged into this boxer's."""


def from_each_corner(event: BoutCompleted) -> dict[str, Bout]:
    """The bout by boxer id. The opponents' records are still to be filled in."""
    place = bout_order(event)
    division = event.division if is_division(event.division) else None
    limit_lb = event.limit_lb or division_limit_lb(division)

    def side(own: Corner, other: Corner, outcome: Outcome) -> Bout:
        given = own.record
        return Bout(
            place=place,
            opponent_record=WinLossDraw(),
            given_record=WinLossDraw(given.wins, given.losses, given.draws or 0) if given else None,
            opponent_id=other.athlete_id,
            outcome=outcome,
            name=own.name,
            height_cm=own.height_cm,
            division=division,
            limit_lb=limit_lb,
            bout_id=event.bout_id,
            method=event.method,
            born=own.born.toordinal() if own.born else None,
            reach_cm=own.reach_cm,
            is_merged=type(own) is MergedCorner,
        )

    red, blue = _OUTCOMES[event.result]
    return {
        event.red.athlete_id: side(event.red, event.blue, red),
        event.blue.athlete_id: side(event.blue, event.red, blue),
    }
