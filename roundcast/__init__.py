"""Event-sourced live scoring for combat sports.

>>> import roundcast
>>> round(roundcast.load_table().win_probability(lead=1, rounds_left=1), 6)
0.788514
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roundcast.api import Scores, follow, load_table, publish, read_events, read_view, score
    from roundcast.errors import (
        BadInput,
        Misconfigured,
        NotFound,
        RoundcastError,
        TooLarge,
        Unavailable,
    )
    from roundcast.events import Event
    from roundcast.models.events import (
        BoutCancelled,
        BoutCompleted,
        BoutEnded,
        BoutScheduled,
        BoutStarted,
        BoutStats,
        BoutVoided,
        BrandSet,
        ClockSet,
        ContestChosen,
        Corner,
        EntryVoided,
        GraphicOut,
        GraphicTaken,
        MatchHold,
        MatchScheduled,
        MatchStatus,
        PersonMerged,
        PointsDeducted,
        PriorRecord,
        RoundEnded,
        RoundFigures,
        RoundPlanned,
        RoundResult,
        RoundScored,
        RoundStats,
        RoundVoided,
    )
    from roundcast.wp_tables.table import Table

__all__ = [
    "BadInput",
    "BoutCancelled",
    "BoutCompleted",
    "BoutEnded",
    "BoutScheduled",
    "BoutStarted",
    "BoutStats",
    "BoutVoided",
    "BrandSet",
    "ClockSet",
    "ContestChosen",
    "Corner",
    "EntryVoided",
    "Event",
    "GraphicOut",
    "GraphicTaken",
    "MatchHold",
    "MatchScheduled",
    "MatchStatus",
    "Misconfigured",
    "NotFound",
    "PersonMerged",
    "PointsDeducted",
    "PriorRecord",
    "RoundEnded",
    "RoundFigures",
    "RoundPlanned",
    "RoundResult",
    "RoundScored",
    "RoundStats",
    "RoundVoided",
    "RoundcastError",
    "Scores",
    "Table",
    "TooLarge",
    "Unavailable",
    "follow",
    "load_table",
    "publish",
    "read_events",
    "read_view",
    "score",
]

# Lightest first. Every command starts by importing this package, so a name loads on first use.
_HOMES = (
    "errors",
    "models.events",
    "events",
    "wp_tables.table",
    "api",
)

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name):
        from importlib import import_module

        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
