"""The columns of each export. A test holds docs/exports.md equal to this.

Those of fighters, teams and rankings come from `roundcast.columns`. A new column goes last.
"""

from collections.abc import Iterable
from typing import Literal

from roundcast import columns
from roundcast.analysis.card_columns import BOUT_ROUNDS, CARD_BOUTS
from roundcast.analysis.writers import Column

_TYPES: dict[str, Literal["text", "integer", "number", "boolean", "date"]] = {
    "text": "text",
    "date": "date",
    "flag": "boolean",
    "count": "integer",
    "streak": "integer",
    "move": "integer",
}


def _exported(column: columns.Column, name: str = "", scope: str = "") -> Column:
    is_whole = column.format == "signed" and column.digits == 0
    kind = _TYPES.get("count" if is_whole else column.format, "number")
    about = column.meaning
    if scope:
        about = f"{scope}: {about[0].lower()}{about[1:]}"
    return Column(name or column.name, kind, about)


def _flat(table: Iterable[columns.Column]) -> list[Column]:
    """A record has a column for each of its three counts."""
    return [_exported(column) for column in table if column.format != "record"]


_SEASON = Column("season", "text", "The season's id.")
_STAGES = Column("stage", "text", "The matches counted: `all`, `regular` or `playoffs`.")
_MATCH = (
    _SEASON,
    Column("match_id", "text", "The match's id within its season."),
    Column("date", "date", "The day of the match."),
    Column("stage", "text", "`regular` or `playoffs`."),
    Column("status", "text", "Where the match stands, such as `live`, `final` or `abandoned`."),
    Column("table", "text", "The name of the win probability table that scored the match."),
    Column("home", "text", "The home team."),
    Column("away", "text", "The away team."),
    Column("rounds", "integer", "The match's scheduled rounds."),
)
_FIXTURE = (
    Column("week", "integer", "The match's week of the season."),
    Column("time", "text", "When the match starts, as the feed wrote it."),
    Column("venue", "text", "Where the match is fought."),
)
_POOL = (
    Column("sport", "text", "`boxing` or `mma`."),
    Column("pool", "text", "The set of athletes who are ranked together."),
)

ROUNDS = (
    *_MATCH,
    Column("round", "integer", "The round's number."),
    Column("revision", "integer", "The revision of the result that stands."),
    Column("home_fighter_id", "text", "As in `fighters`. Null for nobody."),
    Column("home_fighter", "text", "The home fighter's name."),
    Column("away_fighter_id", "text", "As in `fighters`. Null for nobody."),
    Column("away_fighter", "text", "The away fighter's name."),
    Column("home_points", "integer", "The home side's points for this round."),
    Column("away_points", "integer", "The away side's points for this round."),
    Column("method", "text", "How the round was won, as the feed wrote it."),
    Column("weight_class", "text", "The round's weight class."),
    Column("phase", "text", "The part of the match that the round belongs to."),
    Column("home_score", "integer", "The home side's score after this round, without awards."),
    Column("away_score", "integer", "The away side's score after this round, without awards."),
    Column("rounds_left", "integer", "Rounds still to be fought after this one."),
    Column("home_wp_before", "number", "Home win probability before this round, 0 to 1."),
    Column("home_wp_after", "number", "Home win probability after this round, 0 to 1."),
    Column("leverage", "number", "How much this round mattered beforehand. 1 is average."),
    Column("home_wpa", "number", "The home fighter's win probability added. 0 unless credited."),
    Column("away_wpa", "number", "The away fighter's win probability added. 0 unless credited."),
    Column("credited", "boolean", "False for a disqualification, or when a fighter is unnamed."),
    Column("gender", "text", "The fighters' gender, as the feed wrote it."),
    *_FIXTURE,
)

MATCHES = (
    *_MATCH,
    Column("rounds_left", "integer", "Scheduled rounds less those known."),
    Column("home_score", "integer", "Home points from fought rounds."),
    Column("away_score", "integer", "Away points from fought rounds."),
    Column("official_home_score", "integer", "Home points, awards included."),
    Column("official_away_score", "integer", "Away points, awards included."),
    Column("winner", "text", "The official result: `home`, `away` or `draw`."),
    Column("competitive_winner", "text", "The result by fought rounds alone."),
    Column("home_wp", "number", "Home win probability now, 0 to 1."),
    Column("excitement", "number", "The sum of the rounds' absolute swings."),
    Column("winner_low_wp", "number", "The competitive winner's lowest chance after any round."),
    Column("comeback", "boolean", "Whether `winner_low_wp` is below 0.25."),
    Column("official_home_wp", "number", "`home_wp` with awards, and by the winner once decided."),
    *_FIXTURE,
    Column("home_id", "text", "The home team's id, as in `teams`."),
    Column("away_id", "text", "The away team's id."),
)

FIGHTERS = (
    _SEASON,
    _STAGES,
    *_flat(
        columns.FIGHTERS.led_by("id name team rounds round_wins wpa mean_leverage clutch qualified")
    ),
    Column("gender", "text", "The rounds counted: `all`, or those of this gender."),
    Column("weight_class", "text", "Likewise, by weight class."),
    Column("phase", "text", "Likewise, by phase."),
)

TEAMS = (
    _SEASON,
    _STAGES,
    *_flat(
        columns.TEAMS.led_by(
            "name wins losses draws points_for points_against comebacks blown_leads"
        )
    ),
)

BOUTS = (
    *_POOL,
    Column("bout_id", "text", "The bout's id within its pool."),
    Column("date", "date", "The day of the bout."),
    Column("order", "integer", "The bout's place within its day."),
    Column("revision", "integer", "The revision of the result that stands."),
    Column("division", "text", "The division, as the feed spelled it."),
    Column("red_id", "text", "The red corner's id."),
    Column("red_name", "text", "The red corner's name on the night."),
    Column("blue_id", "text", "The blue corner's id."),
    Column("blue_name", "text", "The blue corner's name on the night."),
    Column("result", "text", "`red`, `blue`, `draw` or `no_contest`."),
    Column("method", "text", "`ko`, `submission`, `decision`, `dq` or `other`."),
    Column("limit_lb", "number", "Boxing: the weight limit in pounds, if the feed gave one."),
    Column("rounds", "integer", "MMA: the rounds begun."),
    Column("title", "text", "MMA: the belt at stake: `none`, `interim` or `undisputed`."),
    Column("red_rating", "number", "MMA: the red corner's pre-fight rating, 0 to 100."),
    Column("blue_rating", "number", "MMA: the blue corner's pre-fight rating, 0 to 100."),
    Column("red_win_probability", "number", "MMA: red's pre-fight chance, given a winner, 0 to 1."),
    Column("from_card", "text", "The card that it was scored on. Null for a feed's own result."),
)

BOXING_SCORES = {name: one for name, one in columns.BOXING.items() if name not in columns.MMA}
MMA_SCORES = {name: one for name, one in columns.MMA.items() if name not in columns.BOXING}
BOXING_WINDOWS = {"career": "career", "last_10": "last ten bouts"}


def _mma(names: str) -> list[Column]:
    return [_exported(MMA_SCORES[name], scope="MMA") for name in names.split()]


_FIRST_OF_ATHLETES = (
    *_POOL,
    Column("id", "text", "Given, or made from the name."),
    Column("name", "text", "The name in their latest bout."),
    Column("division", "text", "Their latest division."),
    Column("last_bout", "date", "The day of their latest bout."),
    Column("wins", "integer", "Wins. A boxer's record runs on from the last that the feed gave."),
    Column("losses", "integer", "Losses."),
    Column("draws", "integer", "Draws."),
    Column("no_contests", "integer", "No contests in the pool."),
    Column("active", "boolean", "Boxing: whether they fought within two years, by default."),
    Column("height_cm", "number", "Boxing: the latest height given."),
    Column("risk_factor", "number", "Boxing: 0 to 100, where 50 is neutral."),
    *(
        _exported(score, f"{window}_{name}", f"Boxing, {span}")
        for window, span in BOXING_WINDOWS.items()
        for name, score in BOXING_SCORES.items()
    ),
    *_mma("rating"),
    Column("rating_source", "text", "MMA: where the rating came from: `feed` or `roundcast`."),
    *_mma("goat evidence_strength peak resume championship dominance longevity consistency"),
    *_mma("finishing fight_iq"),
    Column("insufficient", "text", "MMA: the components left out, with spaces between them."),
)
ATHLETES = (
    *_FIRST_OF_ATHLETES,
    *(one for one in _mma(" ".join(MMA_SCORES)) if one not in _FIRST_OF_ATHLETES),
)

RANKINGS = (
    *_POOL,
    Column("list", "text", "`ranking`, or in MMA also `contenders`."),
    Column("list_division", "text", "The division that the list is of. Null for the whole pool."),
    Column("as_of", "date", "The pool's date."),
    Column("rank", "integer", "From 1 to 100."),
    *_flat(columns.ANY_RANKING.values()),
)

COLUMNS: dict[str, tuple[Column, ...]] = {
    "rounds": ROUNDS,
    "fighters": FIGHTERS,
    "matches": MATCHES,
    "teams": TEAMS,
    "bouts": BOUTS,
    "athletes": ATHLETES,
    "rankings": RANKINGS,
    "bout-rounds": BOUT_ROUNDS,
    "card-bouts": CARD_BOUTS,
}
