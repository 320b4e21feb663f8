"""Fighters' rounds, from the timelines of their matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

from roundcast.models.matches.labels import team_id_of
from roundcast.models.matches.season.war import war_scale
from roundcast.models.matches.timeline import id_of_named
from roundcast.models.matches.views import Fighter, FighterRound, FighterRow, MatchView
from roundcast.wp_tables.table import Table

QUALIFYING_ROUNDS = 10

Row = TypeVar("Row", bound=FighterRow)


@dataclass(slots=True)
class Appearance:
    """One fighter's part in one match."""

    when: tuple[str, str]
    """The date and the match id."""
    team: str
    name: str | None
    rounds: list[FighterRound]


def appearances_in(match: MatchView, table: Table) -> dict[str, Appearance]:
    """By fighter id. Only rounds with both fighters named count."""
    appearances: dict[str, Appearance] = {}
    match_id = match["match_id"]
    when = (match["date"] or "", match_id)
    home_team, away_team = match["home"] or "", match["away"] or ""
    stage, scale = match["stage"] or "regular", war_scale(table)
    for row in match["timeline"]:
        home_id, away_id = row["home_fighter_id"], row["away_fighter_id"]
        if home_id is None or away_id is None:
            continue
        home_name = row["home_fighter"] if id_of_named(row["home_fighter"]) else None
        away_name = row["away_fighter"] if id_of_named(row["away_fighter"]) else None
        home_points, away_points = row["home_points"], row["away_points"]
        wpa, credited = row["home_wpa"] or 0.0, row["credited"]
        margin = home_points - away_points
        clutch = wpa - table.neutral(margin) if credited else 0.0
        home: FighterRound = {
            "match_id": match_id,
            "round": row["round"],
            "stage": stage,
            "gender": row["gender"],
            "weight_class": row["weight_class"],
            "phase": row["phase"],
            "opponent": away_name or away_id,
            "opponent_id": away_id,
            "points_for": home_points,
            "points_against": away_points,
            "method": row["method"],
            "leverage": row["leverage"] or 0.0,
            "wpa": wpa,
            "clutch": clutch,
            "war": scale.war(margin) if credited else 0.0,
            "credited": credited,
        }
        away = home.copy()
        away["opponent"], away["opponent_id"] = home_name or home_id, home_id
        away["points_for"], away["points_against"] = away_points, home_points
        # Subtracting from zero never gives -0.0, as negating would.
        away["wpa"], away["clutch"] = 0.0 - wpa, 0.0 - clutch
        away["war"] = scale.war(-margin) if credited else 0.0
        for fighter_id, team, name, their_round in (
            (home_id, home_team, home_name, home),
            (away_id, away_team, away_name, away),
        ):
            if appearance := appearances.get(fighter_id):
                appearance.team, appearance.name = team, name or appearance.name
                appearance.rounds.append(their_round)
            else:
                appearances[fighter_id] = Appearance(when, team, name, [their_round])
    return appearances


def season_of(
    fighter_id: str, appearances: Iterable[Appearance]
) -> tuple[Fighter, list[FighterRound]]:
    """Who a fighter is, and their rounds in order, from at least one appearance."""
    in_order = sorted(appearances, key=attrgetter("when"))
    rounds = [their_round for appearance in in_order for their_round in appearance.rounds]
    fighter: Fighter = {
        "id": fighter_id,
        "name": next((a.name for a in reversed(in_order) if a.name), fighter_id),
        "team": in_order[-1].team,
        "team_id": team_id_of(in_order[-1].team),
        "qualified": len(rounds) >= QUALIFYING_ROUNDS,
    }
    return fighter, rounds


def by_wpa(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (-row["wpa"], row["id"]))
