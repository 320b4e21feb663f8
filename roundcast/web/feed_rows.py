"""Views as flat rows, with display-ready text beside the numbers.

Given an empty view, each function here still names all its columns.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from roundcast.models.core.unit import View
from roundcast.web.display import HIGH_LEVERAGE, Shown, fixed, percents, record, signed, times

Row = dict[str, object]

ENDINGS = {
    "final": "Final",
    "official": "Final",
    "abandoned": "Abandoned",
    "cancelled": "Cancelled",
}


def _copied(view: View, names: str) -> Row:
    return {name: view.get(name) for name in names.split()}


def _with_text(view: View, name: str, text: Callable[[float | None], Shown]) -> Row:
    return {name: view.get(name), f"{name}_text": text(view.get(name))}


def _chances(home_wp: float | None, decided: bool) -> Row:
    home, away = percents(home_wp, decided)
    return {
        "home_wp": home_wp,
        "away_wp": None if home_wp is None else 1 - home_wp,
        "home_wp_text": home,
        "away_wp_text": away,
    }


def _record_text(counts: View) -> Shown:
    return record(counts["wins"], counts["losses"], counts["draws"]) if counts else Shown()


def _summary(match: View) -> Row:
    winner = match.get("winner")
    return {
        **_copied(match, "match_id date status home away home_score away_score"),
        **_copied(match, "official_home_score official_away_score rounds rounds_left winner"),
        "winner_text": match[winner] if winner in ("home", "away") else (winner or "").title(),
        **_chances(match.get("home_wp"), decided=winner is not None),
    }


def _match(match: View) -> Row:
    last = _round((match.get("timeline") or [{}])[-1])
    return {
        **_copied(match, "season"),
        **_summary(match),
        "round_text": _round_text(match),
        **_with_text(match, "leverage", times),
        "high_leverage": match.get("status") == "live"
        and (match["leverage"] or 0) >= HIGH_LEVERAGE,
        **{f"last_{name}": value for name, value in last.items()},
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
        **_copied(row, "round home_fighter away_fighter home_points away_points"),
        **_copied(row, "method weight_class home_score away_score"),
        **_chances(row.get("home_wp_after"), decided=row.get("rounds_left") == 0),
        **_with_text(row, "home_wpa", signed),
        **_with_text(row, "away_wpa", signed),
        **_with_text(row, "leverage", times),
    }


def _outcome(outcome: View) -> Row:
    return {
        **_with_text(outcome, "margin", lambda margin: signed(margin, digits=0)),
        **_copied(outcome, "probability"),
        **_chances(outcome.get("home_wp"), decided=outcome.get("decides", False)),
    }


def _fighter(fighter: View) -> Row:
    return {
        **_copied(fighter, "rank id name team rounds round_wins qualified"),
        **_with_text(fighter, "wpa", signed),
        **_with_text(fighter, "clutch", signed),
        **_with_text(fighter, "mean_leverage", times),
    }


def _team(team: View) -> Row:
    return {
        **_copied(team, "rank name wins losses draws"),
        "record_text": _record_text(team),
        **_copied(team, "points_for points_against comebacks blown_leads"),
    }


def _athlete(athlete: View) -> Row:
    score = athlete.get("p4p", athlete.get("goat"))
    return {
        **_copied(athlete, "rank id name division"),
        "record_text": _record_text(athlete.get("record", {})),
        **_with_text({"score": score}, "score", fixed),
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
    """`match`, `ranking`, or the name of one of a season's views."""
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
}
