"""A match's fought rounds, each with the win probability that it added."""

from collections.abc import Sequence
from functools import lru_cache

from roundcast.models.core.fields import id_from_name
from roundcast.models.events import RoundResult
from roundcast.models.matches.match_facts import kind_of
from roundcast.models.matches.views import TimelineRow
from roundcast.wp_tables.table import Table

_NOBODY = ("", "n/a")


def timeline_of(
    fought: Sequence[RoundResult], rounds: int, table: Table | None
) -> list[TimelineRow]:
    """A gap counts as a round still to be fought, so `rounds_left` falls by one a row."""
    timeline: list[TimelineRow] = []
    home_score = away_score = 0
    rounds_left = rounds
    before = after = table.win_probability(0, rounds) if table else None
    leverage = home_wpa = away_wpa = None
    for result in fought:
        home_id = result.home_fighter_id or id_of_named(result.home_fighter)
        away_id = result.away_fighter_id or id_of_named(result.away_fighter)
        credited = bool(home_id and away_id) and kind_of(result.method) != "dq"
        lead_before = home_score - away_score
        home_score += result.home_points
        away_score += result.away_points
        rounds_left -= 1
        if table and after is not None:
            before, after = after, table.win_probability(home_score - away_score, rounds_left)
            leverage = table.leverage(lead_before, rounds_left + 1)
            home_wpa = after - before if credited else 0.0
            away_wpa = before - after if credited else 0.0
        timeline.append(
            {
                "round": result.round,
                "revision": result.revision,
                "home_fighter": result.home_fighter,
                "away_fighter": result.away_fighter,
                "home_fighter_id": home_id,
                "away_fighter_id": away_id,
                "home_points": result.home_points,
                "away_points": result.away_points,
                "method": result.method,
                "weight_class": result.weight_class,
                "phase": result.phase,
                "gender": result.gender,
                "home_score": home_score,
                "away_score": away_score,
                "rounds_left": rounds_left,
                "home_wp_before": before,
                "home_wp_after": after,
                "leverage": leverage,
                "home_wpa": home_wpa,
                "away_wpa": away_wpa,
                "credited": credited,
            }
        )
    return timeline


@lru_cache(maxsize=2**16)
def id_of_named(name: str | None) -> str | None:
    """The id that a name stands for. A blank name or `N/A` is nobody."""
    fighter_id = id_from_name(name or "")
    return None if fighter_id in _NOBODY else fighter_id
