"""Short ways to write a season's events and read its views."""

from roundcast.models.events import (
    MatchHold,
    MatchScheduled,
    MatchStatus,
    RoundPlanned,
    RoundResult,
    RoundVoided,
)
from roundcast.models.rules import Rules
from roundcast.models.scoring import score

MATCH = {"season": "2026", "match_id": "1"}


def schedule(rounds=24, **fields):
    return MatchScheduled(**MATCH | {"home": "Reds", "away": "Blues", "rounds": rounds} | fields)


def result(number, margin, **fields):
    points = {"home_points": max(margin, 0), "away_points": max(-margin, 0)}
    fighters = {"home_fighter": "Ann", "away_fighter": "Bea"}
    return RoundResult(**MATCH | points | fighters | fields, round=number)


def fought(*margins, **fields):
    return [result(number, margin, **fields) for number, margin in enumerate(margins, 1)]


def award(number, home_points, away_points, **fields):
    points = {"home_points": home_points, "away_points": away_points}
    return RoundResult(**MATCH | points | {"method": "award"} | fields, round=number)


def plan(number, home_fighter="Cy", away_fighter="Di", **fields):
    fighters = {"home_fighter": home_fighter, "away_fighter": away_fighter}
    return RoundPlanned(**MATCH | fighters | fields, round=number)


def void(number, **fields):
    return RoundVoided(**MATCH | fields, round=number)


def status(status, winner=None, **fields):
    return MatchStatus(**MATCH | fields, status=status, winner=winner)


def hold(through_round, **fields):
    return MatchHold(**MATCH | fields, through_round=through_round)


def views(*events):
    return score(events, Rules())


def match(*events):
    return views(*events)["seasons/2026/matches/1"]


def fighters(*events):
    return {row["id"]: row for row in views(*events)["seasons/2026/fighters"]["fighters"]}


def teams(*events):
    return {row["name"]: row for row in views(*events)["seasons/2026/teams"]["teams"]}


def pick(view, names):
    return tuple(view[name] for name in names.split())
