"""Views as flat rows, with display-ready text beside the numbers.

Given an empty view, each function here still names all its columns.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from roundcast.columns import ANY_RANKING, FIGHTERS, TEAMS
from roundcast.models.careers import CONTENDERS
from roundcast.models.core.aggregate import View
from roundcast.web import bout_rows, match_rows
from roundcast.web.display import column_text, movement
from roundcast.web.feed_columns import Row, copied, led_by, tabled
from roundcast.web.feed_reading import FILTERS, Read, Reading


def _fighter(fighter: View) -> Row:
    return led_by(
        "rank id name team rounds round_wins qualified wpa wpa_text clutch clutch_text "
        "mean_leverage mean_leverage_text",
        copied(fighter, "rank") | tabled(FIGHTERS, fighter),
    )


def _leader(fighter: View) -> Row:
    """`score_text` is the figure that the list goes by, so that one title serves for any."""
    column = FIGHTERS[fighter.get("by", "wpa")]
    heading = column.heading if fighter else ""
    return _fighter(fighter) | {
        "score_text": column_text(column, fighter),
        "score_heading": heading,
    }


def _team(team: View) -> Row:
    return led_by(
        "rank name wins losses draws record_text points_for points_against comebacks blown_leads",
        copied(team, "rank") | tabled(TEAMS, team),
    )


def _athlete(athlete: View) -> Row:
    score = ANY_RANKING[athlete.get("by", "goat")]
    return led_by(
        "rank id name division record_text score score_text",
        {
            **copied(athlete, "rank list list_division"),
            "score": score.value(athlete),
            "score_text": column_text(score, athlete),
            "score_heading": score.heading if "by" in athlete else "",
            "movement_text": movement(athlete.get("rank"), athlete.get("previous_rank")),
            **tabled(ANY_RANKING, athlete),
        },
    )


def _person(row: Callable[[View], Row]) -> Callable[[View], Row]:
    """A name that fits several people gives a blank row, which says who they are."""
    return lambda person: row(person) | copied(person, "problem")


def _numbered(rows: Sequence[View], **more: object) -> list[View]:
    return [{**row, **more, "rank": rank} for rank, row in enumerate(rows, start=1)]


def _leaders(usual: str, board: View) -> list[View]:
    """The qualified, or everyone on a season's first nights, when nobody is."""
    column = FIGHTERS[board["by"] or usual]
    fighters = [row for row in board["fighters"] if row["qualified"]] or board["fighters"]
    known = (row for row in fighters if column.value(row) is not None)
    return _numbered(column.ranked(known), by=column.name)


def _athletes(ranking: View) -> list[View]:
    by = "rating" if ranking["list"] == CONTENDERS else "p4p" if "mu_global" in ranking else "goat"
    scope = {"list": ranking["list"], "list_division": ranking.get("division")}
    return _numbered(ranking["athletes"], by=by, **scope)


def _careers(profile: View) -> list[View]:
    """The score is the fighter graphic's: a GOAT score needs five bouts, and a rating stands in."""
    if "id" not in profile:
        return [profile]
    by = "p4p" if "career" in profile else "rating" if profile["goat"] is None else "goat"
    return [{**profile, **profile.get("career", {}), "by": by}]


def _alone(view: View) -> list[View]:
    return [view]


class Feed(NamedTuple):
    about: str
    read: Read
    items: Callable[[View], Sequence[View]]
    row: Callable[[View], Row]
    options: tuple[str, ...] = ()
    """Besides those that every feed takes."""


FEEDS = {
    "match": Feed("One match, with its last round.", Reading.match, _alone, match_rows.match_row),
    "rounds": Feed("A match's rounds.", Reading.match, match_rows.rounds_of, match_rows.round_row),
    "next-round": Feed(
        "Each margin of the next round.",
        Reading.match,
        match_rows.outcomes_of,
        match_rows.outcome_row,
    ),
    "line-up": Feed(
        "The fighters of the rounds to come.",
        Reading.match,
        match_rows.line_up_of,
        match_rows.line_up_row,
    ),
    "matches": Feed(
        "A season's matches.",
        Reading.matches,
        lambda view: view["matches"],
        match_rows.summary_row,
        ("stage",),
    ),
    "fighters": Feed(
        "Fighters by WPA, or by any other figure.",
        Reading.leaderboard,
        partial(_leaders, "wpa"),
        _leader,
        ("by", "stage", *FILTERS),
    ),
    "clutch": Feed(
        "Fighters by clutch.",
        Reading.leaderboard,
        partial(_leaders, "clutch"),
        _leader,
        ("stage", *FILTERS),
    ),
    "fighter": Feed(
        "One fighter's season.", Reading.fighter, _alone, _person(_fighter), ("fighter", "side")
    ),
    "teams": Feed(
        "The standings.",
        Reading.standings,
        lambda view: _numbered(view["teams"]),
        _team,
        ("stage",),
    ),
    "ranking": Feed("A pool's top 100.", Reading.ranking, _athletes, _athlete, ("division",)),
    "contenders": Feed(
        "A pool's best 100 of today.", Reading.contenders, _athletes, _athlete, ("division",)
    ),
    "athlete": Feed(
        "One athlete's career, and their latest move in a ranking.",
        Reading.athlete,
        _careers,
        _person(_athlete),
        ("fighter", "side", "list", "division"),
    ),
    "bout": Feed("One bout, with its last round.", Reading.bout, _alone, bout_rows.bout_row),
    "bout-rounds": Feed("A bout's rounds.", Reading.bout, bout_rows.rounds_of, bout_rows.round_row),
    "scorecards": Feed(
        "The judges' cards.", Reading.bout, bout_rows.scorecards_of, bout_rows.scorecard_row
    ),
    "tape": Feed("The tale of the tape.", Reading.tape, _alone, bout_rows.tape_row),
    "running-order": Feed(
        "A card's bouts.", Reading.card, bout_rows.running_order_of, bout_rows.running_order_row
    ),
}
