"""Views as flat rows, with display-ready text beside the numbers.

Given an empty view, each function here still names all its columns.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roundcast.models.core.unit import View
from roundcast.web import bout_rows, match_rows
from roundcast.web.display import fixed, signed, times
from roundcast.web.feed_columns import Row, copied, record_text, with_text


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
    "match": Feed(
        "One match, with its last round.", "match", lambda match: [match], match_rows.match_row
    ),
    "rounds": Feed("A match's rounds.", "match", match_rows.rounds_of, match_rows.round_row),
    "next-round": Feed(
        "Each margin of the next round.", "match", match_rows.outcomes_of, match_rows.outcome_row
    ),
    "line-up": Feed(
        "The fighters of the rounds to come.",
        "match",
        match_rows.line_up_of,
        match_rows.pairing_row,
    ),
    "matches": Feed(
        "A season's matches.", "matches", lambda view: view["matches"], match_rows.summary_row
    ),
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
