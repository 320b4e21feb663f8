"""A season's matches and fighters, for a terminal."""

from collections.abc import Sequence
from operator import itemgetter

from roundcast.analysis.boards import figure_list, figure_table
from roundcast.analysis.figures import MISSING, chance, counted, fixed, signed
from roundcast.analysis.page import Field, Page, figure, label, words
from roundcast.analysis.source import View
from roundcast.columns import FIGHTERS
from roundcast.models.matches import story_of

_OTHER = {"home": "away", "away": "home"}


def match(page: Page, view: View) -> None:
    home, away = view["home"] or "Home", view["away"] or "Away"
    page.title(f"{home} {_score(view, 'official_')} {away}")
    page.line(
        f"Season {view['season']}",
        f"match {view['match_id']}",
        view["week"] is not None and f"week {view['week']}",
        view["date"],
        view["time"],
        view["venue"],
        view["stage"] == "playoffs" and "playoffs",
        view["table"] and f"table {view['table']}",
    )
    page.line(*_state(view))
    if view["awards"]:
        page.line(f"Score without awards: {_score(view)}")
    if view["missing_rounds"]:
        page.line(f"Missing rounds: {', '.join(map(str, view['missing_rounds']))}")
    if view["held_rounds"]:
        page.line(f"Held rounds: {', '.join(map(str, view['held_rounds']))}")
    for warning in view["warnings"]:
        page.warning(warning)
    page.table(
        steps := _with_scores(story_of(view)),
        figure("Rd", lambda row: row["round"] if row["kind"] == "round" else None),
        words(home, lambda row: _fighter(row, "home")),
        words(away, lambda row: _fighter(row, "away")),
        figure("Pts", _points),
        words("By", lambda row: _method(row.get("method", row["kind"]))),
        figure("Score", _score),
        figure("Lev", lambda row: fixed(row.get("leverage"), 2)),
        figure("Win", lambda row: chance(row["home_wp_after"], row["decides"])),
        figure("WPA", lambda row: signed(row["home_wpa"]) if row.get("credited") else MISSING),
    )
    if steps:
        page.note(f"Lev: leverage. Win and WPA are for {home}.")
    if pairing := view["next_fighters"]:
        names = f"{_fighter(pairing, 'home') or home} v {_fighter(pairing, 'away') or away}"
        page.line(f"Next: round {pairing['round']}", names, pairing["weight_class"])


def matches(page: Page, view: View) -> None:
    page.title(f"Season {view['season']}: {counted(len(view['matches']), 'match', 'matches')}")
    matches_table(page, view["matches"])


def matches_table(page: Page, rows: Sequence[View]) -> None:
    has_weeks = any(row["week"] is not None for row in rows)
    page.table(
        rows,
        label("Match", lambda row: row["match_id"] + ("*" if row["stage"] == "playoffs" else "")),
        *([figure("Wk", itemgetter("week"))] if has_weeks else []),
        label("Date", itemgetter("date")),
        words("Home", itemgetter("home")),
        words("Away", itemgetter("away")),
        figure("Score", lambda row: _score(row, "official_")),
        label("Status", itemgetter("status")),
        figure("Exc", lambda row: fixed(row["excitement"], 2)),
    )
    playoffs = any(row["stage"] == "playoffs" for row in rows)
    page.note("Exc: excitement, the sum of the swings." + (" *: playoffs." if playoffs else ""))


def comebacks_table(page: Page, rows: Sequence[View]) -> None:
    page.table(
        rows,
        match_field(rows),
        words("Winner", lambda row: row[row["competitive_winner"]]),
        words("Over", lambda row: row[_OTHER[row["competitive_winner"]]]),
        figure("Score", lambda row: from_side(row, row["competitive_winner"], "score")),
        figure("Lowest chance", lambda row: chance(row["winner_low_wp"])),
    )
    if not rows:
        page.line("No match has been a comeback.")


def match_field(rows: Sequence[View]) -> Field:
    if len({row["season"] for row in rows}) > 1:
        return label("Season/match", lambda row: f"{row['season']}/{row['match_id']}")
    return label("Match", itemgetter("match_id"))


def from_side(row: View, side: str, field: str) -> str:
    return f"{row[f'{side}_{field}']}-{row[f'{_OTHER[side]}_{field}']}"


def fighter(page: Page, view: View) -> None:
    page.title(f"{view['name']}, {view['team']}")
    page.line(
        f"Season {view['season']}",
        f"won {view['round_wins']} of {counted(view['rounds'], 'round')}",
        not view["qualified"] and "too few to qualify",
    )
    figure_list(page, FIGHTERS, view)
    for dimension, splits in view["splits"].items():
        if len(splits) > 1:
            title = dimension.replace("_", " ").capitalize()
            figure_table(page, FIGHTERS, splits, [words(title, itemgetter("name"))], whole=True)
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


def _score(view: View, prefix: str = "") -> str:
    return f"{view[f'{prefix}home_score']}-{view[f'{prefix}away_score']}"


def _with_scores(steps: list[View]) -> list[View]:
    """Each with the official score after it."""
    rows: list[View] = []
    home = away = 0
    for step in steps:
        home, away = home + step.get("home_points", 0), away + step.get("away_points", 0)
        rows.append({**step, "home_score": home, "away_score": away})
    return rows


def _points(step: View) -> str | None:
    return None if step["kind"] == "ruling" else f"{step['home_points']}-{step['away_points']}"


def _fighter(row: View, side: str) -> str | None:
    return row.get(f"{side}_fighter") or row.get(f"{side}_fighter_id")


def _method(method: str | None) -> str | None:
    """Most rounds are decisions, and the names need the room."""
    return "dec" if method and method.casefold() == "decision" else method


def _state(view: View) -> list[str | None]:
    status = view["status"].capitalize()
    if view["winner"] == "draw":
        return [f"{status}: a draw"]
    if view["winner"]:
        comeback = f"back from {chance(view['winner_low_wp'])}" if view["comeback"] else None
        same_side = view["winner"] == view["competitive_winner"] and not view["awards"]
        winner = view[view["winner"]] or view["winner"]
        return [f"{status}: won by {winner}", comeback if same_side else None]
    if view["rounds_left"] == 0 and view["status"] == "live":
        return [f"{status}: awaiting the result"]
    if (home_wp := view["official_home_wp"]) is None:
        return ["Waiting for its schedule" if view["status"] == "waiting" else status]
    side = "home" if home_wp >= 0.5 else "away"
    return [
        f"{status}: {view['rounds_left']} of {counted(view['rounds'], 'round')} left",
        f"{view[side]} {chance(max(home_wp, 1 - home_wp), decided=False)} to win",
        f"next round's leverage {fixed(view['official_leverage'], 2)}",
    ]
