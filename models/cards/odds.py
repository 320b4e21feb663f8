"""A bout's chances round by round, from its table."""

from typing import NamedTuple

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.events import BoutScheduled
from roundcast.wp_tables.library import Library


class Outlook(NamedTuple):
    red_wp: float
    leverage: float
    """Of the next round, as is the chance of a stoppage. Both are 0 after the last bell."""
    stoppage_probability: float


class Odds(NamedTuple):
    outlooks: list[Outlook]
    """Before the first bell, and after each round."""
    round_probabilities: list[float]
    """For each round, that a judge gave it to red."""
    now: Outlook
    """The last outlook, with the deductions of rounds that are not over."""


def table_name_of(schedule: BoutScheduled) -> str:
    return schedule.table or f"{schedule.sport}-2026.1"


def odds_of(bout: BoutFacts, rounds_over: int, tables: Library) -> Odds | None:
    """After that many rounds of a scheduled bout. None while its table is unknown."""
    return None
