"""Fighters' figures, from the timelines of their matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum
from operator import attrgetter

from roundcast.models.matches.timeline import id_of_named
from roundcast.models.matches.views import FighterRound, FighterRow, MatchView
from roundcast.wp_tables.table import Table

QUALIFYING_ROUNDS = 10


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
    for row in match["timeline"]:
        home_id, away_id = row["home_fighter_id"], row["away_fighter_id"]
        if home_id is None or away_id is None:
            continue
        home_name = row["home_fighter"] if id_of_named(row["home_fighter"]) else None
        away_name = row["away_fighter"] if id_of_named(row["away_fighter"]) else None
        home_points, away_points = row["home_points"], row["away_points"]
        wpa, credited = row["home_wpa"] or 0.0, row["credited"]
        clutch = wpa - table.neutral(home_points - away_points) if credited else 0.0
        home: FighterRound = {
            "match_id": match_id,
            "round": row["round"],
            "opponent": away_name or away_id,
            "opponent_id": away_id,
            "points_for": home_points,
            "points_against": away_points,
            "method": row["method"],
            "leverage": row["leverage"] or 0.0,
            "wpa": wpa,
            "clutch": clutch,
            "credited": credited,
        }
        away = home.copy()
        away["opponent"], away["opponent_id"] = home_name or home_id, home_id
        away["points_for"], away["points_against"] = away_points, home_points
        # Subtracting from zero never gives -0.0, as negating would.
        away["wpa"], away["clutch"] = 0.0 - wpa, 0.0 - clutch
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
) -> tuple[FighterRow, list[FighterRound]]:
    """A fighter's leaderboard row and timeline, from at least one appearance."""
    in_order = sorted(appearances, key=attrgetter("when"))
    rounds = [their_round for appearance in in_order for their_round in appearance.rounds]
    leverages = [r["leverage"] for r in rounds if r["credited"]]
    row: FighterRow = {
        "id": fighter_id,
        "name": next((a.name for a in reversed(in_order) if a.name), fighter_id),
        "team": in_order[-1].team,
        "rounds": len(rounds),
        "round_wins": sum([r["points_for"] > r["points_against"] for r in rounds]),
        "wpa": fsum([r["wpa"] for r in rounds]),
        "mean_leverage": fsum(leverages) / len(leverages) if leverages else None,
        "clutch": fsum([r["clutch"] for r in rounds]),
        "qualified": len(rounds) >= QUALIFYING_ROUNDS,
    }
    return row, rounds


def by_wpa(rows: Iterable[FighterRow]) -> list[FighterRow]:
    return sorted(rows, key=lambda row: (-row["wpa"], row["id"]))
