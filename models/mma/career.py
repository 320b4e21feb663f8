"""All that is kept of one fighter between bouts."""

import datetime as dt
from dataclasses import dataclass, field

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
