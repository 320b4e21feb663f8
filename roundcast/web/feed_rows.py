"""Views as flat rows, with display-ready text beside the numbers.

Given an empty view, each function here still names all its columns.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roundcast.models.core.unit import View
from roundcast.web import bout_rows
from roundcast.web.display import HIGH_LEVERAGE, fixed, signed, times
from roundcast.web.feed_columns import Row, chances, copied, prefixed, record_text, with_text

ENDINGS = {
    "final": "Final",
    "official": "Final",
    "abandoned": "Abandoned",
    "cancelled": "Cancelled",
}


def _summary(match: View) -> Row:
    winner = match.get("winner")
    winner_text = match[winner] if winner in ("home", "away") else (winner or "").title()
    return {
        **copied(match, "match_id date status home away home_score away_score"),
        **copied(match, "official_home_score official_away_score rounds rounds_left winner"),
        "winner_text": match.get("winner_text", winner_text),
        **chances(match.get("home_wp"), decided=winner is not None),
    }


def _match(match: View) -> Row:
    last = _round((match.get("timeline") or [{}])[-1])
    return {
        **copied(match, "season"),
        **_summary(match),
        "round_text": match.get("round_text") or _round_text(match),
        **with_text(match, "leverage", times),
        "high_leverage": match.get("status") == "live"
        and (match["leverage"] or 0) >= HIGH_LEVERAGE,
        **prefixed("last", last),
    }


def _round_text(match: View) -> str:
    if match.get("status") in ENDINGS or not match.get("rounds"):
        return ENDINGS.get(match.get("status", ""), "")
    following = match["timeline"][-1]["round"] + 1 if match["timeline"] else 1
    # After the last scheduled round, what is still to come is a round under review.
    to_come = following if following <= match["rounds"] else match["missing_rounds"][0]
    return f"Round {to_come} of {match['rounds']}"


def _round(row: View) -> Row:
    return {
        **copied(row, "round home_fighter away_fighter home_points away_points"),
        **copied(row, "method weight_class home_score away_score"),
        **chances(row.get("home_wp_after"), decided=row.get("rounds_left") == 0),
        **with_text(row, "home_wpa", signed),
        **with_text(row, "away_wpa", signed),
        **with_text(row, "leverage", times),
    }


def _outcome(outcome: View) -> Row:
    return {
        **with_text(outcome, "margin", lambda margin: signed(margin, digits=0)),
        **copied(outcome, "probability"),
        **chances(outcome.get("home_wp"), decided=outcome.get("decides", False)),
    }


def _fighter(fighter: View) -> Row:
    return {
        **copied(fighter, "rank id name team rounds round_wins qualified"),
        **with_text(fighter, "wpa", signed),
        **with_text(fighter, "clutch", signed),
        **with_text(fighter, "mean_leverage", times),
    }


def _team(team: View) -> Row:
    return {
        **copied(team, "rank name wins losses draws"),
        "record_text": record_text(team),
        **copied(team, "points_for points_against comebacks blown_leads"),
    }


def _athlete(athlete: View) -> Row:
    score = athlete.get("p4p", athlete.get("goat"))
    return {
        **copied(athlete, "rank id name division"),
        "record_text": record_text(athlete.get("record", {})),
        **with_text({"score": score}, "score", fixed),
    }


def _outcomes(match: View) -> list[View]:
    return [{**outcome, "decides": match["rounds_left"] == 1} for outcome in match["next_round"]]


def _ranked(rows: Sequence[View]) -> list[View]:
    return [{**row, "rank": rank} for rank, row in enumerate(rows, start=1)]


def _leaders(board: View, by: str) -> list[View]:
    """The qualified, or everyone on a season's first nights, when nobody is."""
    fighters = [row for row in board["fighters"] if row["qualified"]] or board["fighters"]
    return _ranked(sorted(fighters, key=lambda row: -row[by]))


class Feed(NamedTuple):
    about: str
    view: str
    """`match`, `bout`, `tape`, `card`, `ranking`, or the name of one of a season's views."""
    items: Callable[[View], Sequence[View]]
    row: Callable[[View], Row]


FEEDS = {
    "match": Feed("One match, with its last round.", "match", lambda match: [match], _match),
    "rounds": Feed("A match's rounds.", "match", lambda match: match["timeline"], _round),
    "next-round": Feed("Each margin of the next round.", "match", _outcomes, _outcome),
    "matches": Feed("A season's matches.", "matches", lambda view: view["matches"], _summary),
    "fighters": Feed("Fighters by WPA.", "fighters", lambda view: _leaders(view, "wpa"), _fighter),
    "clutch": Feed(
        "Fighters by clutch.", "fighters", lambda view: _leaders(view, "clutch"), _fighter
    ),
    "teams": Feed("The standings.", "teams", lambda view: _ranked(view["teams"]), _team),
    "ranking": Feed("A pool's top 100.", "ranking", lambda view: view["athletes"], _athlete),
    "bout": Feed("One bout, with its last round.", "bout", lambda bout: [bout], bout_rows.bout_row),
    "bout-rounds": Feed("A bout's rounds.", "bout", bout_rows.rounds_of, bout_rows.round_row),
    "scorecards": Feed(
        "The judges' cards.", "bout", bout_rows.scorecards_of, bout_rows.scorecard_row
    ),
    "tape": Feed("The tale of the tape.", "tape", lambda tape: [tape], bout_rows.tape_row),
    "running-order": Feed(
        "A card's bouts.", "card", bout_rows.running_order_of, bout_rows.running_order_row
    ),
}
