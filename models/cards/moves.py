"""When a bout moved, as far as the public knows. A secret card is never a move, then or later."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.cards.secrecy import public
from roundcast.models.core.activity import Activity, Times, activity_of
from roundcast.models.core.appends import Append
from roundcast.models.events import UNOFFICIAL

_ROUND_IS_OVER = re.compile(rf"round (\d+) (bell|stats|judge {UNOFFICIAL})")
_HAS_BEGUN = re.compile(r"start|round \d+ deduction .*")


def bout_activity(
    path: str, bout: BoutFacts, appends: Mapping[str, Sequence[Append]]
) -> Activity | None:
    """Of a bout that has begun: its first public event, each round, and its ending."""
    assert bout.schedule
    entered = {fact: times for fact, each in appends.items() if (times := Times.of(each))}
    rounds: dict[int, int] = {}
    for scorecard in public(replace(bout, ending=None)).panel_scorecards:
        if scorecard.judge != UNOFFICIAL:  # Open cards show with the last of the round's.
            rounds[scorecard.round] = max(
                rounds.get(scorecard.round, 0), entered[scorecard.fact].entered
            )
    begun = []
    for fact, (ms, _) in entered.items():
        if (over := _ROUND_IS_OVER.fullmatch(fact)) and (number := int(over[1])) <= bout.rounds:
            rounds[number] = min(rounds.get(number, ms), ms)
        elif _HAS_BEGUN.fullmatch(fact):
            begun.append(ms)
    moves = [*rounds.values(), *sorted(begun)[:1]]
    date = bout.schedule.date.isoformat()
    return activity_of(path, date, moves, entered.get("ending"), is_over=bout.ending is not None)
