"""All that is kept of one fighter between bouts."""

import datetime as dt
from dataclasses import dataclass, field

from roundcast.models.mma.belts import TitleRecord
from roundcast.models.mma.fight_iq import Efficiency
from roundcast.models.mma.forecast import Profile
from roundcast.models.mma.rating import Skill
from roundcast.models.mma.tally import Tally
from roundcast.models.mma.views import Source


@dataclass(slots=True)
class Career:
    name: str
    last_bout: dt.date
    division: str | None = None
    rating: float | None = None
    """The card's: ours after the latest bout, or the feed's going into it."""
    rating_source: Source | None = None
    fight_iq: float | None = None
    """Going into the latest bout."""
    fight_iq_source: Source | None = None
    tally: Tally = field(default_factory=Tally)
    titles: TitleRecord = field(default_factory=TitleRecord)
    skill: Skill | None = None
    profile: Profile = field(default_factory=Profile)
    efficiency: Efficiency = field(default_factory=Efficiency)
