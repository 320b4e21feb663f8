"""From the judges' cards to a result."""

from collections.abc import Sequence
from typing import NamedTuple

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.cards.views import Total
from roundcast.models.events import UNOFFICIAL, Decision, Result


class Verdict(NamedTuple):
    result: Result
    decision: Decision


def totals_of(bout: BoutFacts, every_deduction: bool) -> list[Total]:
    """Without `every_deduction`, one waits until the judge has reached its round."""
    totals: dict[int, Total] = {}
    reached: dict[int, int] = {}
    for scorecard in bout.panel_scorecards:
        if (judge := scorecard.judge) not in totals:
            totals[judge] = {"judge": judge, "red": 0, "blue": 0, "rounds": 0}
        total, reached[judge] = totals[judge], scorecard.round
        total["red"] += scorecard.red_points
        total["blue"] += scorecard.blue_points
        total["rounds"] += 1
    for one in bout.deductions:
        for judge, total in totals.items():
            if one.round <= (bout.last_round if every_deduction else reached[judge]):
                total[one.corner] -= one.points
    return [totals[judge] for judge in sorted(totals)]


def official_totals(bout: BoutFacts) -> list[Total]:
    return [one for one in totals_of(bout, every_deduction=True) if one["judge"] != UNOFFICIAL]


def missing_scorecards(bout: BoutFacts) -> list[tuple[int, int]]:
    """As (round, judge), up to the last round that any judge scored, or the end of a full bout."""
    sent = {
        (scorecard.round, scorecard.judge)
        for scorecard in bout.panel_scorecards
        if scorecard.judge != UNOFFICIAL
    }
    if not sent or bout.schedule is None:
        return []
    last = max(sent)[0]
    if bout.ending and bout.ending.method == "decision":
        # Some commissions leave the round of a technical decision unscored.
        last = max(last, bout.last_round - bout.is_technical)
    panel = range(1, bout.schedule.judges + 1)
    return [(n, judge) for n in range(1, last + 1) for judge in panel if (n, judge) not in sent]


def verdict_of(bout: BoutFacts) -> Verdict | None:
    """On the rounds scored so far. None without cards, or while one is missing."""
    totals = official_totals(bout)
    if not totals or missing_scorecards(bout):
        return None
    return decide([total["red"] - total["blue"] for total in totals])


def decide(red_leads: Sequence[int]) -> Verdict:
    """A corner wins with more than half of the judges."""
    judges = len(red_leads)
    for_red, for_blue = sum(lead > 0 for lead in red_leads), sum(lead < 0 for lead in red_leads)
    level = judges - for_red - for_blue
    agreeing = max(for_red, for_blue, level)
    if 2 * agreeing < judges:
        return Verdict("draw", "split")
    result: Result = "red" if agreeing == for_red else "blue" if agreeing == for_blue else "draw"
    if agreeing == judges:
        return Verdict(result, "unanimous")
    return Verdict(result, "split" if result != "draw" and for_red and for_blue else "majority")


def decision_of(bout: BoutFacts) -> Decision | None:
    """As announced, else as the cards have it, if they give the announced result."""
    ending = bout.ending
    if ending is None or ending.method != "decision":
        return None
    if ending.decision:
        return ending.decision
    verdict = verdict_of(bout)
    return verdict.decision if verdict and verdict.result == ending.result else None
