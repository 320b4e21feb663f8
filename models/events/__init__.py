"""What feeds say. `codec` turns these into JSON and back."""

from roundcast.models.events.bouts import (
    BoutCompleted,
    BoutStats,
    BoutVoided,
    Corner,
    PriorRecord,
)
from roundcast.models.events.matches import (
    MAX_ROUND_NUMBER,
    MAX_SCHEDULED_ROUNDS,
    AnyMatchEvent,
    MatchEvent,
    MatchHold,
    MatchScheduled,
    MatchStatus,
    RoundEvent,
    RoundResult,
    RoundVoided,
)

__all__ = [
    "MAX_ROUND_NUMBER",
    "MAX_SCHEDULED_ROUNDS",
    "AnyMatchEvent",
    "BoutCompleted",
    "BoutStats",
    "BoutVoided",
    "Corner",
    "MatchEvent",
    "MatchHold",
    "MatchScheduled",
    "MatchStatus",
    "PriorRecord",
    "RoundEvent",
    "RoundResult",
    "RoundVoided",
]
