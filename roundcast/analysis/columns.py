"""Every column of every export, once. A test holds docs/exports.md equal to this."""

from roundcast.analysis.card_columns import BOUT_ROUNDS, CARD_BOUTS
from roundcast.analysis.writers import Column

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
_POOL = (
    Column("sport", "text", "`boxing` or `mma`."),
    Column("pool", "text", "The set of athletes who are ranked together."),
)

ROUNDS = (
    *_MATCH,
    Column("round", "integer", "The round's number."),
    Column("revision", "integer", "The revision of the result that stands."),
    Column("home_fighter_id", "text", "Given, or made from the name. Null for nobody."),
    Column("home_fighter", "text", "The home fighter's name."),
    Column("away_fighter_id", "text", "Given, or made from the name. Null for nobody."),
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
)

FIGHTERS = (
    _SEASON,
    _STAGES,
    Column("id", "text", "Given, or made from the name."),
    Column("name", "text", "The name in their latest round."),
    Column("team", "text", "The team in their latest round."),
    Column("rounds", "integer", "Rounds against a named opponent, disqualifications too."),
    Column("round_wins", "integer", "Those rounds in which they took more points."),
    Column("wpa", "number", "Win probability added."),
    Column("mean_leverage", "number", "The mean leverage of their credited rounds."),
    Column("clutch", "number", "WPA less what the same margins earn at average leverage."),
    Column("qualified", "boolean", "Whether they have at least 10 rounds."),
)

TEAMS = (
    _SEASON,
    _STAGES,
    Column("name", "text", "The team."),
    Column("wins", "integer", "Official wins."),
    Column("losses", "integer", "Official losses."),
    Column("draws", "integer", "Official draws."),
    Column("points_for", "integer", "Points scored, awards included."),
    Column("points_against", "integer", "Points conceded, awards included."),
    Column("comebacks", "integer", "Competitive wins from a win probability below 0.25."),
    Column("blown_leads", "integer", "Competitive losses from a win probability above 0.75."),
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

BOXING_SCORES = {
    "p4p": "the pound-for-pound score, 0 to 100",
    "level_of_opposition": "the mean level of the opponents, 0 to 100",
    "win_rate": "wins as a percentage of wins, losses and draws",
    "versus_one": "the win rate of all the opponents' records added up, 0 to 100",
    "age_activity": "recency and activity, 0 to 100",
    "weight_cutting": "the mean cut from natural weight, in percent",
}
BOXING_WINDOWS = {"career": "career", "last_10": "last ten bouts"}

ATHLETES = (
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
        Column(f"{window}_{score}", "number", f"Boxing, {span}: {about}.")
        for window, span in BOXING_WINDOWS.items()
        for score, about in BOXING_SCORES.items()
    ),
    Column("rating", "number", "MMA: the latest rating, 0 to 100."),
    Column("rating_source", "text", "MMA: where the rating came from: `feed` or `roundcast`."),
    Column("goat", "number", "MMA: the GOAT score, 0 to 100."),
    Column("evidence_strength", "number", "MMA: how complete the data is, 0 to 100."),
    Column("peak", "number", "MMA: the best run of consecutive bouts, 0 to 100."),
    Column("resume", "number", "MMA: wins, valued by the opponent's tier, 0 to 100."),
    Column("championship", "number", "MMA: belts won, defended and held, 0 to 100."),
    Column("dominance", "number", "MMA: statistical margins in the cage, 0 to 100."),
    Column("longevity", "number", "MMA: meaningful activity over the years, 0 to 100."),
    Column("consistency", "number", "MMA: steadiness of rating and results, 0 to 100."),
    Column("finishing", "number", "MMA: knockouts and submissions, 0 to 100."),
    Column("fight_iq", "number", "MMA: skill entering the latest bout, 0 to 100."),
    Column("insufficient", "text", "MMA: the components left out, with spaces between them."),
)

COLUMNS: dict[str, tuple[Column, ...]] = {
    "rounds": ROUNDS,
    "fighters": FIGHTERS,
    "matches": MATCHES,
    "teams": TEAMS,
    "bouts": BOUTS,
    "athletes": ATHLETES,
    "bout-rounds": BOUT_ROUNDS,
    "card-bouts": CARD_BOUTS,
}
