"""Teams' records, from official results."""

from collections.abc import Iterable
from typing import Literal

from roundcast.models.matches.views import MatchSummary, TeamRow


def standings_of(matches: Iterable[MatchSummary]) -> list[TeamRow]:
    """A team is listed from its first scheduled match, and a match counts once it has a winner."""
    teams: dict[str, TeamRow] = {}
    for match in matches:
        if match["home"] is None or match["away"] is None or match["status"] == "cancelled":
            continue
        for name in (match["home"], match["away"]):
            if name not in teams:
                teams[name] = _new_team(name)
        if match["winner"]:
            home, away = match["official_home_score"], match["official_away_score"]
            _count(teams[match["home"]], match, "home", scored=home, conceded=away)
            _count(teams[match["away"]], match, "away", scored=away, conceded=home)
    return sorted(teams.values(), key=_place)


def _new_team(name: str) -> TeamRow:
    return {
        "name": name,
        "wins": 0,
        "losses": 0,
        "draws": 0,
        "points_for": 0,
        "points_against": 0,
        "comebacks": 0,
        "blown_leads": 0,
    }


def _count(
    team: TeamRow, match: MatchSummary, side: Literal["home", "away"], scored: int, conceded: int
) -> None:
    if match["winner"] == "draw":
        team["draws"] += 1
    else:
        team["wins" if match["winner"] == side else "losses"] += 1
    team["points_for"] += scored
    team["points_against"] += conceded
    if match["comeback"]:
        team["comebacks" if match["competitive_winner"] == side else "blown_leads"] += 1


def _place(team: TeamRow) -> tuple[int, int, int, str]:
    return (
        team["losses"] - team["wins"],
        -team["wins"],
        team["points_against"] - team["points_for"],
        team["name"],
    )
