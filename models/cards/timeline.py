"""A bout's rounds, each with the win probability that it added."""

from collections import defaultdict

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.cards.odds import Odds
from roundcast.models.cards.views import BoutRow, Scorecard
from roundcast.models.events import UNOFFICIAL, BoutEnded, Result

RED_SHARE: dict[Result, float] = {"red": 1.0, "draw": 0.5, "blue": 0.0}


def rounds_shown(bout: BoutFacts) -> int:
    """Those that are over. An ending that names no round came in the one under way."""
    if bout.ending is None:
        return bout.rounds_over()
    return bout.last_round if bout.ending_round else min(bout.rounds_over() + 1, bout.rounds)


def timeline_of(bout: BoutFacts, rounds: int, odds: Odds | None) -> list[BoutRow]:
    scorecards: defaultdict[int, list[Scorecard]] = defaultdict(list)
    for scorecard in bout.panel_scorecards:
        scorecards[scorecard.round].append(
            {
                "judge": scorecard.judge,
                "red_points": scorecard.red_points,
                "blue_points": scorecard.blue_points,
            }
        )
    timeline = [_row(bout, number, scorecards[number], odds) for number in range(1, rounds + 1)]
    if bout.ending:
        _end_with(timeline[-1], bout.ending)
    return timeline


def _row(bout: BoutFacts, number: int, scorecards: list[Scorecard], odds: Odds | None) -> BoutRow:
    stats = bout.stats.get(number)
    before, after = odds.outlooks[number - 1 : number + 1] if odds else (None, None)
    return {
        "round": number,
        "red_wp_before": before.red_wp if before else None,
        "red_wp_after": after.red_wp if after else None,
        "red_wpa": after.red_wp - before.red_wp if before and after else None,
        "credited": True,
        "leverage": before.leverage if before else None,
        "red_round_probability": odds.round_probabilities[number - 1] if odds else None,
        "cards": scorecards,
        "red_stats": stats.red.model_dump(exclude_none=True) if stats else None,
        "blue_stats": stats.blue.model_dump(exclude_none=True) if stats else None,
        "red_deducted": bout.deducted("red", number, number),
        "blue_deducted": bout.deducted("blue", number, number),
    }


def _end_with(row: BoutRow, ending: BoutEnded) -> None:
    row["credited"] = ending.result != "no_contest" and ending.method != "dq"
    if ending.method != "decision" and all(
        scorecard["judge"] == UNOFFICIAL for scorecard in row["cards"]
    ):
        row["red_round_probability"] = None
    if (before := row["red_wp_before"]) is not None:
        row["red_wp_after"] = after = RED_SHARE.get(ending.result, before)
        row["red_wpa"] = after - before if row["credited"] else 0.0
