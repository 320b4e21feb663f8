"""From the judges' cards to a result."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.cards.views import Total
from roundcast.models.events import UNOFFICIAL, Decision, Result, RoundScored


class Verdict(NamedTuple):
    result: Result
    decision: Decision


def totals_of(bout: BoutFacts, every_deduction: bool) -> list[Total]:
    """Without `every_deduction`, one waits until the judge has reached its round."""
    by_judge: defaultdict[int, list[RoundScored]] = defaultdict(list)
    for card in bout.panel_cards():
        by_judge[card.judge].append(card)
    totals: list[Total] = []
    for judge, cards in sorted(by_judge.items()):
        last = bout.last_round if every_deduction else cards[-1].round
        red = sum(card.red_points for card in cards) - bout.deducted("red", 1, last)
        blue = sum(card.blue_points for card in cards) - bout.deducted("blue", 1, last)
        totals.append({"judge": judge, "red": red, "blue": blue, "rounds": len(cards)})
    return totals


def official_totals(bout: BoutFacts) -> list[Total]:
    return [one for one in totals_of(bout, every_deduction=True) if one["judge"] != UNOFFICIAL]


def missing_cards(bout: BoutFacts) -> list[tuple[int, int]]:
    """As (round, judge), up to the last round that any judge scored, or the end of a full bout."""
    sent = {(card.round, card.judge) for card in bout.panel_cards() if card.judge != UNOFFICIAL}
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
    if not totals or missing_cards(bout):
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
    verdict = verdict_of(bout)
    by_cards = verdict.decision if verdict and verdict.result == ending.result else None
    return ending.decision or by_cards
