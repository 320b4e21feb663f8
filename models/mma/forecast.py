"""Who will win: the lead in skill, and what else is known before the bell."""

import datetime as dt
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from roundcast.models.bout_events import BoutStats, Corner
from roundcast.models.careers import DAYS_A_YEAR
from roundcast.models.mma.parameters import ForecastConstants
from roundcast.models.mma.rating import probability

BOUT_MINUTES = 15
# What the average UFC fighter did in a minute before 2019.
USUAL_STRIKES = 3.06
USUAL_KNOCKDOWNS = 0.021
USUAL_TAKEDOWN_ATTEMPTS = 0.276
USUAL_CONTROL = 0.219


class Traits(NamedTuple):
    """A fighter before a bout. Each has its weight in `ForecastConstants`; None is unknown."""

    age: float | None
    reach: float | None
    southpaw: float | None
    seasoning: float
    wear: float
    strikes_absorbed: float
    knockdowns_absorbed: float
    takedown_attempts: float
    control: float


@dataclass(slots=True)
class Rate:
    """A count over time."""

    count: float = 0.0
    minutes: float = 0.0

    def add(self, count: float | None, minutes: float) -> None:
        if count is not None:
            self.count += count
            self.minutes += minutes

    def a_minute(self, usual: float, usual_bouts: int = 1) -> float:
        """As if the career had begun with some average bouts."""
        padding = usual_bouts * BOUT_MINUTES
        return (self.count + usual * padding) / (self.minutes + padding)


@dataclass(slots=True)
class Profile:
    """What earlier bouts have shown of a fighter, besides skill."""

    born: dt.date | None = None
    reach_cm: float | None = None
    stance: str | None = None
    bouts: int = 0
    strikes_absorbed: Rate = field(default_factory=Rate)
    knockdowns_absorbed: Rate = field(default_factory=Rate)
    takedown_attempts: Rate = field(default_factory=Rate)
    control_minutes: Rate = field(default_factory=Rate)

    def weigh_in(self, corner: Corner, date: dt.date) -> Traits:
        """The traits on the night. What the corner leaves out stands from earlier bouts."""
        self.born = corner.born or self.born
        self.reach_cm = corner.reach_cm or self.reach_cm
        self.stance = corner.stance or self.stance
        # Knockdowns are rare, so it takes longer to believe a fighter's own rate.
        knockdowns = self.knockdowns_absorbed.a_minute(USUAL_KNOCKDOWNS, usual_bouts=2)
        takedown_attempts = self.takedown_attempts.a_minute(USUAL_TAKEDOWN_ATTEMPTS)
        return Traits(
            age=(date - self.born).days / DAYS_A_YEAR if self.born else None,
            reach=self.reach_cm,
            southpaw=float(self.stance != "orthodox") if self.stance else None,
            seasoning=math.log1p(self.bouts),
            wear=self.bouts,
            strikes_absorbed=self.strikes_absorbed.a_minute(USUAL_STRIKES),
            knockdowns_absorbed=knockdowns * BOUT_MINUTES,
            takedown_attempts=takedown_attempts * BOUT_MINUTES,
            control=self.control_minutes.a_minute(USUAL_CONTROL),
        )

    def add(self, own: BoutStats | None, opponent: BoutStats | None, minutes: float) -> None:
        self.bouts += 1
        if own is not None and opponent is not None:
            self.strikes_absorbed.add(opponent.strikes_landed, minutes)
            self.knockdowns_absorbed.add(opponent.knockdowns, minutes)
            self.takedown_attempts.add(own.takedowns_attempted, minutes)
            self.control_minutes.add(own.control_seconds and own.control_seconds / 60, minutes)


def edges(red: Traits, blue: Traits) -> list[float]:
    """Red's lead in each trait, which is none unless it is known for both."""
    return [
        0.0 if own is None or other is None else own - other
        for own, other in zip(red, blue, strict=True)
    ]


def win_probability(lead: float, own: Traits, other: Traits, constants: ForecastConstants) -> float:
    """The chance of winning a bout that has a winner, with this lead in skill."""
    leads = zip(Traits._fields, edges(own, other), strict=True)
    return probability(lead + math.fsum([getattr(constants, name) * edge for name, edge in leads]))
