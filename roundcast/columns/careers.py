"""The columns of a pool's rankings."""

from dataclasses import replace
from typing import Any

from roundcast.columns.column import Column, Table, datum


def _score(name: str, heading: str, meaning: str, **more: Any) -> Column:
    return Column(name, heading, f"{meaning}, 0 to 100.", "fixed", 1, **more)


def _component(name: str, heading: str, meaning: str, **more: Any) -> Column:
    return _score(name, heading, meaning, field=f"components.{name}", **more)


_ATHLETE = (
    datum("id", "Given, or made from the name."),
    datum("name", "The name in their latest bout."),
    datum("division", "Their latest division."),
    datum("last_bout", "The day of their latest bout.", "date"),
    datum("previous_rank", "Their rank before the bouts of the pool's newest date.", "count"),
    Column(
        "move",
        "Move",
        "Places gained or lost since before the latest day of bouts.",
        "move",
        shown="always",
        field="previous_rank",
        minus="rank",
    ),
    Column("record", "Record", "Bouts won, lost and drawn.", "record", shown="always"),
    datum("wins", "Bouts won.", "count", field="record.wins"),
    datum("losses", "Bouts lost.", "count", field="record.losses"),
    datum("draws", "Bouts drawn.", "count", field="record.draws"),
)

BOXING = Table(
    *_ATHLETE,
    _score("p4p", "P4P", "The pound-for-pound score", shown="always"),
    _score(
        "level_of_opposition",
        "Level of opposition",
        "How good their opponents' records were on the night",
        short="Opp",
    ),
    _score("win_rate", "Win rate", "Wins as a percentage of wins, losses and draws", short="Wins"),
    _score(
        "versus_one",
        "Versus one",
        "The win rate of all their opponents' records added up",
        short="Vs 1",
    ),
    _score("age_activity", "Age and activity", "How lately and how often they box", short="Act"),
    Column(
        "weight_cutting",
        "Weight cutting",
        "The mean cut from their natural weight, in percent.",
        "percent",
        1,
        short="Cut",
        better="lower",
    ),
)

_RATING = _score("rating", "Rating", "How good they are now, by whom they beat and lost to")
_GOAT = _score("goat", "GOAT", "Greatest of all time: a whole career in one score")

MMA = Table(
    *_ATHLETE,
    datum("main_division", "The division in which they fought most."),
    replace(_GOAT, shown="always"),
    _RATING,
    replace(
        _score("evidence_strength", "Evidence", "How complete the data is", short="Evid"), digits=0
    ),
    _component("peak", "Peak", "Their best run of consecutive bouts"),
    _component("resume", "Résumé", "Their wins, valued by the opponent's tier"),
    _component("championship", "Championship", "Belts won, defended and held", short="Belts"),
    _component("dominance", "Dominance", "Their margins in the statistics", short="Dom"),
    _component("longevity", "Longevity", "Years against good opponents", short="Long"),
    _component("consistency", "Consistency", "Steadiness of rating and results", short="Con"),
    _component("finishing", "Finishing", "Knockouts and submissions", short="Fin"),
    _component("fight_iq", "Fight IQ", "Skill entering their latest bout", short="IQ"),
)

CONTENDERS = Table(*_ATHLETE, replace(_RATING, shown="always"), _GOAT)

ANY_RANKING = Table(*BOXING.values(), *MMA.values())
"""A feed or an export has the same columns for either sport."""
