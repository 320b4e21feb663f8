"""What a feed says about a match."""

from typing import Annotated, Literal

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.fields import Date, Name, Text, whole

MAX_SCHEDULED_ROUNDS = 99
# Awards sit under round numbers that no fought round uses, so these run past any schedule.
MAX_ROUND_NUMBER = 999

Points = Annotated[int, whole(0, 99)]


class MatchEvent(Event):
    season: Name
    match_id: Name

    @property
    def unit(self) -> str:
        return "seasons/" + paths.encode(self.season)

    @property
    def subject(self) -> str:
        return self.match_id


class MatchScheduled(MatchEvent):
    """Who meets whom, and over how many rounds."""

    type: Literal["match_scheduled"] = "match_scheduled"
    home: Name
    away: Name
    rounds: Annotated[int, whole(1, MAX_SCHEDULED_ROUNDS)] | None = None
    """Default: the table's usual length."""
    date: Date | None = None
    stage: Literal["regular", "playoffs"] | None = None
    """Default: `regular`."""
    table: Name | None = None
    """The win probability table. Default: `tbl-2026.1`."""

    @property
    def fact(self) -> str:
        return "schedule"


class RoundEvent(MatchEvent):
    round: Annotated[int, whole(1, MAX_ROUND_NUMBER)]

    @property
    def fact(self) -> str:
        return f"round {self.round}"


class RoundResult(RoundEvent):
    """The points of one round."""

    type: Literal["round_result"] = "round_result"
    home_points: Points
    away_points: Points
    home_fighter: Text | None = None
    away_fighter: Text | None = None
    home_fighter_id: Text | None = None
    away_fighter_id: Text | None = None
    method: Text | None = None
    """Any text. `dq` credits neither fighter, and `award` changes the official score only."""
    weight_class: Text | None = None
    phase: Text | None = None


class RoundVoided(RoundEvent):
    """A round's result no longer stands, and the round counts as still to be fought."""

    type: Literal["round_voided"] = "round_voided"
    reason: str | None = None


class MatchStatus(MatchEvent):
    """An official's ruling on the match. `open` undoes an earlier one."""

    type: Literal["match_status"] = "match_status"
    status: Literal["official", "abandoned", "cancelled", "open"]
    winner: Literal["home", "away", "draw"] | None = None

    @property
    def fact(self) -> str:
        return "status"


class MatchHold(MatchEvent):
    """Keeps later rounds off the air until they have been announced."""

    type: Literal["match_hold"] = "match_hold"
    through_round: Annotated[int, whole(0, MAX_ROUND_NUMBER)] | None
    """The last round that may be shown, or null to release."""

    @property
    def fact(self) -> str:
        return "hold"


AnyMatchEvent = MatchScheduled | RoundResult | RoundVoided | MatchStatus | MatchHold
