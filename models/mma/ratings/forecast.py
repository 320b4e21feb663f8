"""Who will win: the lead in skill, and what else is known before the bell."""

import datetime as dt
import math
from dataclasses import dataclass, field
from operator import attrgetter, mul

from roundcast.models.careers import DAYS_A_YEAR
from roundcast.models.events import BoutCompleted, Corner
from roundcast.models.mma.journal import Journal
from roundcast.models.mma.outcomes import minutes_fought
from roundcast.models.mma.parameters import ForecastConstants
from roundcast.models.mma.ratings.pace import ACTIONS, action_counts, add_to_year, pace_before
from roundcast.models.mma.ratings.rating import probability

TRAITS = (
    "age",
    "reach",
    "seasoning",
    "wear",
    *(f"{action.name}_{side}" for action in ACTIONS for side in ("for", "against")),
)
"""The order of `edges`. Each has its weight in `ForecastConstants`."""

_weights_of = attrgetter(*TRAITS)


def _padding() -> list[float]:
    return [action.padding for action in ACTIONS]


@dataclass(slots=True)
class Attributes:
    """What is known of a fighter, besides skill. The lists follow `ACTIONS`."""

    born: dt.date | None = None
    reach_cm: float | None = None
    height_cm: float | None = None
    bouts: int = 0
    done: list[float] = field(default_factory=_padding)
    allowed: list[float] = field(default_factory=_padding)
    usual: list[float] = field(default_factory=_padding)
    """What an average fighter of the time did, and so allowed, in as many minutes."""

    def weigh_in(self, corner: Corner) -> None:
        """What the corner leaves out stands from earlier bouts."""
        self.born = corner.born or self.born
        self.reach_cm = corner.reach_cm or self.reach_cm
        self.height_cm = corner.height_cm or self.height_cm


def observe(journal: Journal, bout: BoutCompleted, red: Attributes, blue: Attributes) -> None:
    """Take a bout with a result into both fighters' attributes, and into the pool's pace."""
    red.bouts += 1
    blue.bouts += 1
    counts, minutes = action_counts(bout), minutes_fought(bout)
    if not counts:
        return
    pace = pace_before(journal, bout.date.year)
    for action, by_red, by_blue in counts:
        red.done[action] += by_red
        red.allowed[action] += by_blue
        blue.done[action] += by_blue
        blue.allowed[action] += by_red
        red.usual[action] += pace[action] * minutes
        blue.usual[action] += pace[action] * minutes
    add_to_year(journal, bout.date.year, counts, minutes)


def edges(red: Attributes, blue: Attributes) -> list[float]:
    """Red's lead in each of the `TRAITS`. Age and reach count only if known for both."""
    leads = [
        (blue.born - red.born).days / DAYS_A_YEAR if red.born and blue.born else 0.0,
        red.reach_cm - blue.reach_cm if red.reach_cm and blue.reach_cm else 0.0,
        math.log1p(red.bouts) - math.log1p(blue.bouts),
        red.bouts - blue.bouts,
    ]
    for action in range(len(ACTIONS)):
        usual = red.usual[action] / blue.usual[action]
        leads.append(math.log(red.done[action] / blue.done[action] / usual))
        leads.append(math.log(red.allowed[action] / blue.allowed[action] / usual))
    return leads


def red_win_probability(
    skill_lead: float, red: Attributes, blue: Attributes, constants: ForecastConstants
) -> float:
    """Given that the bout has a winner."""
    return probability(skill_lead + math.fsum(map(mul, _weights_of(constants), edges(red, blue))))
