"""A season's views, for a terminal."""

from operator import itemgetter

from roundcast.analysis.figures import MISSING, chance, counted, fixed, signed
from roundcast.analysis.page import Page, figure, label, words
from roundcast.analysis.source import View


def match(page: Page, view: View) -> None:
    home, away = view["home"] or "Home", view["away"] or "Away"
    page.title(f"{home} {_score(view)} {away}")
    page.line(
        f"Season {view['season']}",
        f"match {view['match_id']}",
        view["date"],
        view["stage"] == "playoffs" and "playoffs",
        view["table"] and f"table {view['table']}",
    )
    page.line(*_state(view))
    if view["awards"]:
        page.line(f"Official score, with awards: {_score(view, 'official_')}")
    if view["missing_rounds"]:
        page.line(f"Missing rounds: {', '.join(map(str, view['missing_rounds']))}")
    if view["held_rounds"]:
        page.line(f"Held rounds: {', '.join(map(str, view['held_rounds']))}")
    for warning in view["warnings"]:
        page.warning(warning)
    page.table(
        view["timeline"],
        figure("Rd", itemgetter("round")),
        words(home, lambda row: row["home_fighter"] or row["home_fighter_id"]),
        words(away, lambda row: row["away_fighter"] or row["away_fighter_id"]),
        figure("Pts", lambda row: f"{row['home_points']}-{row['away_points']}"),
        words("By", lambda row: _method(row["method"])),
        figure("Score", _score),
        figure("Lev", lambda row: fixed(row["leverage"], 2)),
        figure("Win", lambda row: chance(row["home_wp_after"])),
        figure("WPA", lambda row: signed(row["home_wpa"]) if row["credited"] else MISSING),
    )
    if view["timeline"]:
        page.note(f"Lev: leverage. Win and WPA are for {home}.")


def matches(page: Page, view: View) -> None:
    page.title(f"Season {view['season']}: {counted(len(view['matches']), 'match', 'matches')}")
    page.table(
        view["matches"],
        label("Match", lambda row: row["match_id"] + ("*" if row["stage"] == "playoffs" else "")),
        label("Date", itemgetter("date")),
        words("Home", itemgetter("home")),
        words("Away", itemgetter("away")),
        figure("Score", lambda row: _score(row, "official_")),
        label("Status", itemgetter("status")),
        figure("Exc", lambda row: fixed(row["excitement"], 2)),
    )
    playoffs = any(row["stage"] == "playoffs" for row in view["matches"])
    page.note("Exc: excitement, the sum of the swings." + (" *: playoffs." if playoffs else ""))


def leaderboard(page: Page, view: View, unqualified: bool) -> None:
    shown = [row for row in view["fighters"] if unqualified or row["qualified"]]
    page.title(f"Season {view['season']}: fighters by win probability added")
    page.table(
        [{"rank": rank, **row} for rank, row in enumerate(shown, start=1)],
        figure("#", itemgetter("rank")),
        words("Fighter", itemgetter("name")),
        words("Team", itemgetter("team")),
        figure("Rounds", itemgetter("rounds")),
        figure("Won", itemgetter("round_wins")),
        figure("WPA", lambda row: signed(row["wpa"])),
        figure("Leverage", lambda row: fixed(row["mean_leverage"], 2)),
        figure("Clutch", lambda row: signed(row["clutch"])),
    )
    if hidden := len(view["fighters"]) - len(shown):
        page.note(f"Not shown: {counted(hidden, 'fighter')} with too few rounds. --all shows them.")
    elif not shown:
        page.line("No round between two named fighters has been scored.")


def fighter(page: Page, view: View) -> None:
    page.title(f"{view['name']}, {view['team']}")
    page.line(
        f"Season {view['season']}",
        f"won {view['round_wins']} of {counted(view['rounds'], 'round')}",
        not view["qualified"] and "too few to qualify",
    )
    page.line(
        f"WPA {signed(view['wpa'])}",
        f"clutch {signed(view['clutch'])}",
        f"mean leverage {fixed(view['mean_leverage'], 2)}",
    )
    page.table(
        view["timeline"],
        label("Match", itemgetter("match_id")),
        figure("Rd", itemgetter("round")),
        words("Opponent", itemgetter("opponent")),
        figure("Pts", lambda row: f"{row['points_for']}-{row['points_against']}"),
        words("By", itemgetter("method")),
        figure("Leverage", lambda row: fixed(row["leverage"], 2)),
        figure("WPA", lambda row: signed(row["wpa"]) if row["credited"] else MISSING),
        figure("Clutch", lambda row: signed(row["clutch"]) if row["credited"] else MISSING),
    )


def teams(page: Page, view: View) -> None:
    page.title(f"Season {view['season']}: standings")
    page.table(
        view["teams"],
        words("Team", itemgetter("name")),
        figure("Won", itemgetter("wins")),
        figure("Lost", itemgetter("losses")),
        figure("Drawn", itemgetter("draws")),
        figure("For", itemgetter("points_for")),
        figure("Against", itemgetter("points_against")),
        figure("Comebacks", itemgetter("comebacks")),
        figure("Blown leads", itemgetter("blown_leads")),
    )


def _score(view: View, prefix: str = "") -> str:
    return f"{view[f'{prefix}home_score']}-{view[f'{prefix}away_score']}"


def _method(method: str | None) -> str | None:
    """Most rounds are decisions, and the names need the room."""
    return "dec" if method and method.casefold() == "decision" else method


def _state(view: View) -> list[str | None]:
    status = view["status"].capitalize()
    if view["winner"] == "draw":
        return [f"{status}: a draw"]
    if view["winner"]:
        comeback = f"back from {chance(view['winner_low_wp'])}" if view["comeback"] else None
        same_side = view["winner"] == view["competitive_winner"]
        winner = view[view["winner"]] or view["winner"]
        return [f"{status}: won by {winner}", comeback if same_side else None]
    if view["home_wp"] is None:
        return ["Waiting for its schedule" if view["status"] == "waiting" else status]
    side = "home" if view["home_wp"] >= 0.5 else "away"
    return [
        f"{status}: {view['rounds_left']} of {counted(view['rounds'], 'round')} left",
        f"{view[side]} {chance(max(view['home_wp'], 1 - view['home_wp']))} to win",
        f"next round's leverage {fixed(view['leverage'], 2)}",
    ]
