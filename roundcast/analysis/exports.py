"""Views as flat rows."""

from collections.abc import Callable, Iterator
from typing import Any

from roundcast.analysis.card_rows import bout_rounds, card_bouts
from roundcast.analysis.columns import BOXING_SCORES, BOXING_WINDOWS, COLUMNS
from roundcast.analysis.folded import SPORTS, Folded
from roundcast.models.core import paths
from roundcast.models.core.unit import View

POOL_KINDS = ("bouts", "athletes")
CARD_KINDS = ("bout-rounds", "card-bouts")


def units_of(folded: Folded, kind: str) -> list[str]:
    """The seasons, cards or pools that rows of this kind come from."""
    if kind in CARD_KINDS:
        return folded.units("cards")
    return folded.units(*SPORTS) if kind in POOL_KINDS else folded.units("seasons")


def rows_of(folded: Folded, kind: str) -> Iterator[dict[str, Any]]:
    """Each row has exactly the kind's columns. Those of another sport are null."""
    names = [column.name for column in COLUMNS[kind]]
    for unit in units_of(folded, kind):
        for row in _ROWS[kind](folded, unit):
            yield {name: row.get(name) for name in names}


def cards_of(folded: Folded) -> Iterator[View]:
    for pool in folded.units(*SPORTS):
        yield from folded.views_in(f"{pool}/athletes")


def _rounds(folded: Folded, season: str) -> Iterator[View]:
    for summary in _matches(folded, season):
        match = folded.view(f"{season}/matches/{paths.encode(summary['match_id'])}")
        if match and match["status"] != "cancelled":
            yield from ({**match, **row} for row in match["timeline"])


def _matches(folded: Folded, season: str) -> Iterator[View]:
    return _listed(folded, season, "matches")


def _listed(folded: Folded, season: str, name: str) -> Iterator[View]:
    if view := folded.view(f"{season}/{name}"):
        scope = {"season": view["season"], "stage": folded.stage or "all"}
        yield from (scope | row for row in view[name])


def _bouts(folded: Folded, pool: str) -> Iterator[View]:
    forecasts = _forecasts(folded, pool) if pool.startswith("mma/") else {}
    for bout in folded.bouts(pool):
        yield {
            **vars(bout),
            **forecasts.get((bout.bout_id, bout.date.isoformat(), bout.red.athlete_id), {}),
            "date": bout.date.isoformat(),
            "red_id": bout.red.athlete_id,
            "red_name": bout.red.name,
            "blue_id": bout.blue.athlete_id,
            "blue_name": bout.blue.name,
        }


def _forecasts(folded: Folded, pool: str) -> dict[tuple[str, str, str], View]:
    """What was known before each bout, by its id, date and red corner: cards reuse ids."""
    cards = folded.views_in(f"{pool}/athletes")
    histories = (folded.view(f"{pool}/athletes/{paths.encode(c['id'])}/history") for c in cards)
    return {
        (snapshot["bout_id"], snapshot["date"], history["id"]): {
            "red_rating": snapshot["rating_before"],
            "blue_rating": snapshot["opponent_rating"],
            "red_win_probability": snapshot["win_probability"],
        }
        for history in filter(None, histories)
        for snapshot in history["snapshots"]
        if snapshot["corner"] == "red"
    }


def _athletes(folded: Folded, pool: str) -> Iterator[View]:
    sport, name = paths.split(pool)
    for card in folded.views_in(f"{pool}/athletes"):
        if sport == "mma":
            scores = card["components"] | {"insufficient": " ".join(card["insufficient"]) or None}
        else:
            scores = {f"{w}_{s}": card[w][s] for w in BOXING_WINDOWS for s in BOXING_SCORES}
        yield {"sport": sport, "pool": name, **card, **card["record"], **scores}


_ROWS: dict[str, Callable[[Folded, str], Iterator[View]]] = {
    "rounds": _rounds,
    "fighters": lambda folded, season: _listed(folded, season, "fighters"),
    "matches": _matches,
    "teams": lambda folded, season: _listed(folded, season, "teams"),
    "bouts": _bouts,
    "athletes": _athletes,
    "bout-rounds": bout_rounds,
    "card-bouts": card_bouts,
}
