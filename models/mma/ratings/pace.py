"""How busy a pool's bouts are, year by year. Styles are judged against it, as it drifts."""

from operator import attrgetter
from typing import NamedTuple

import orjson

from roundcast.models.core.aggregate import StateStore
from roundcast.models.events import BoutCompleted
from roundcast.models.mma.journal import Journal


class Action(NamedTuple):
    """Something that the forecast follows of a fighter's style."""

    name: str
    stat: str
    """Its field in `BoutStats`."""
    usual_pace: float
    """How many the average UFC fighter had in a minute, before 2019."""
    padding: float
    """A career begins with this many, so that one bout does not make a style."""


ACTIONS = (
    Action("strikes", "strikes_landed", usual_pace=3.06, padding=60.0),
    Action("head_strikes", "head_strikes_landed", usual_pace=1.95, padding=40.0),
    Action("knockdowns", "knockdowns", usual_pace=0.021, padding=1.25),
    Action("takedown_attempts", "takedowns_attempted", usual_pace=0.276, padding=4.0),
    Action("control", "control_seconds", usual_pace=13.1, padding=200.0),
)
PADDING_MINUTES = 300
"""A pool starts as if it had seen this much at the usual pace."""

Counts = list[tuple[int, float, float]]
"""An action's place in `ACTIONS`, red's count and blue's."""

YEARS = StateStore[list[list[int]]]("pace totals", orjson.dumps, orjson.loads)
"""By year, for each action, both fighters' count and their seconds."""
PACES = StateStore[list[float]]("paces", orjson.dumps, orjson.loads)
_stats_of = attrgetter(*(action.stat for action in ACTIONS))


def action_counts(bout: BoutCompleted) -> Counts:
    """The actions that are known for both corners of a bout with a result."""
    red, blue = bout.red.stats, bout.blue.stats
    if red is None or blue is None or bout.result == "no_contest":
        return []
    pairs = enumerate(zip(_stats_of(red), _stats_of(blue), strict=True))
    return [(at, one, other) for at, (one, other) in pairs if one is not None and other is not None]


def add_to_year(journal: Journal, year: int, counts: Counts, minutes: float) -> None:
    sums, seconds = _year(journal, year), round(2 * 60 * minutes)
    for action, red, blue in counts:
        sums[action][0] += round(red + blue)
        sums[action][1] += seconds
    journal.put(YEARS, str(year), sums)


def pace_before(journal: Journal, year: int) -> list[float]:
    """Each action's rate a minute, over the two years before. Those no longer change."""
    pace = journal.get(PACES, str(year))
    if pace is None:
        years = zip(ACTIONS, _year(journal, year - 2), _year(journal, year - 1), strict=True)
        pace = [
            (one[0] + other[0] + action.usual_pace * PADDING_MINUTES)
            / ((one[1] + other[1]) / 60 + PADDING_MINUTES)
            for action, one, other in years
        ]
        journal.put(PACES, str(year), pace)
    return pace


def _year(journal: Journal, year: int) -> list[list[int]]:
    return journal.get(YEARS, str(year)) or [[0, 0] for _ in ACTIONS]
