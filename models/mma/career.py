"""All that is kept of one fighter between bouts."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from roundcast.models.mma.goat.belts import TitleRecord
from roundcast.models.mma.goat.fight_iq import Efficiency
from roundcast.models.mma.goat.tally import MmaTotals
from roundcast.models.mma.ratings.forecast import Profile
from roundcast.models.mma.ratings.rating import Skill
from roundcast.models.mma.views import Source


@dataclass(slots=True)
class MmaCareer:
    name: str
    last_bout: dt.date
    names: tuple[str, ...] = ()
    division: str | None = None
    rating: float | None = None
    """The card's: ours after the latest bout, or the feed's going into it."""
    rating_source: Source | None = None
    fight_iq: float | None = None
    """Going into the latest bout."""
    fight_iq_source: Source | None = None
    tally: MmaTotals = field(default_factory=MmaTotals)
    titles: TitleRecord = field(default_factory=TitleRecord)
    skill: Skill | None = None
    profile: Profile = field(default_factory=Profile)
    efficiency: Efficiency = field(default_factory=Efficiency)

    def milestone(self) -> "Milestone":
        own = self.profile
        counts = own.bouts, own.done[:], own.allowed[:], own.usual[:]
        profile = Profile(own.born, own.reach_cm, own.height_cm, *counts)
        return Milestone(self.skill.mean if self.skill else 0.0, profile, self.division)


class Milestone(NamedTuple):
    """What a matchup needs of a fighter, as one of their bouts left it."""

    skill: float
    profile: Profile
    division: str | None
