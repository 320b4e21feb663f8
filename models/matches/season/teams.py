"""The steps that show a season's standings and its teams' pages."""

from collections import defaultdict
from collections.abc import Sequence

from roundcast.models.core import paths
from roundcast.models.core.unit import Unit
from roundcast.models.matches.labels import STAGES
from roundcast.models.matches.season.fighters import by_wpa
from roundcast.models.matches.season.finding import list_team
from roundcast.models.matches.season.standings import standings_of, team_names
from roundcast.models.matches.season.state import (
    ENTRANTS,
    TEAMS,
    memo_of,
    season_name,
    summaries_in_order,
)
from roundcast.models.matches.views import TeamRow


def show_standings(unit: Unit) -> None:
    matches = summaries_in_order(unit)
    names = team_names(matches)
    both = standings_of(matches, names)
    tables = {"teams": both} | {
        f"standings/{stage}": standings_of((m for m in matches if m["stage"] == stage), names)
        for stage in STAGES
    }
    for path, teams in tables.items():
        view = {"season": season_name(unit), "teams": teams}
        unit.show(f"{unit.path}/{path}", view if matches else None)
    _store_teams(unit, both)
    unit.defer("teams")


def show_teams(unit: Unit) -> None:
    """Only the pages that have changed, which after a round are two."""
    matches, fighters = defaultdict(list), defaultdict(list)
    for match in summaries_in_order(unit):
        for playing in {match["home_id"], match["away_id"]}:
            matches[playing].append(match)
    for entrant in unit.everything(ENTRANTS).values():
        fighters[entrant.row["team_id"]].append(entrant.row)
    season, shown = season_name(unit), memo_of(unit).teams
    for team_id, row in unit.everything(TEAMS).items():
        lists = {"matches": matches[team_id], "fighters": by_wpa(fighters[team_id])}
        view = {"season": season, **row, **lists}
        if view != shown.get(team_id):
            shown[team_id] = view
            unit.show(_path(unit, team_id), view)


def _store_teams(unit: Unit, rows: Sequence[TeamRow]) -> None:
    before, after = dict(unit.everything(TEAMS)), {row["id"]: row for row in rows}
    respelled = set()
    for team_id in before | after:
        old, new = before.get(team_id), after.get(team_id)
        if old == new:
            continue
        unit.put(TEAMS, team_id, new)
        list_team(unit, _path(unit, team_id), new)
        if new is None:
            unit.show(_path(unit, team_id), None)
            memo_of(unit).teams.pop(team_id, None)
        elif old is None or old["name"] != new["name"]:
            respelled.add(team_id)
    for fighter_id, entrant in unit.everything(ENTRANTS).items() if respelled else ():
        team_id = entrant.row["team_id"]
        if team_id in respelled and entrant.row["team"] != after[team_id]["name"]:
            unit.defer(f"fighter:{fighter_id}")


def _path(unit: Unit, team_id: str) -> str:
    return f"{unit.path}/teams/{paths.encode(team_id)}"
