"""A fighter's card, history, and place in the rankings and the directory."""

import math
from typing import cast

from roundcast.models.careers import Contender, list_athlete, rank
from roundcast.models.core import paths
from roundcast.models.core.unit import Unit
from roundcast.models.mma.career import MmaCareer
from roundcast.models.mma.goat.components import scores
from roundcast.models.mma.parameters import Weights
from roundcast.models.mma.shelves import CAREERS, HISTORIES
from roundcast.models.mma.views import Components, MmaCard, MmaHistory, Snapshot, Standing


def show_athlete(unit: Unit, athlete_id: str, weights: Weights) -> None:
    """Write an athlete's views, or delete them if no bout of theirs stands."""
    career, snapshots = unit.get(CAREERS, athlete_id), unit.get(HISTORIES, athlete_id)
    card: MmaCard | None = None
    history: MmaHistory | None = None
    contender = None
    if career and snapshots:
        standing = _standing(athlete_id, career, snapshots[-1])
        card = _card(standing, career, weights)
        history = {"id": athlete_id, "name": career.name, "snapshots": list(snapshots)}
        if standing["goat"] is not None:
            contender = Contender(standing["goat"], career.division, standing)
    path = f"{unit.path}/athletes/{paths.encode(athlete_id)}"
    unit.show(path, card)
    unit.show(f"{path}/history", history)
    rank(unit, athlete_id, contender)
    list_athlete(unit, athlete_id, card, career.names if career else (), len(snapshots or ()))


def _standing(athlete_id: str, career: MmaCareer, latest: Snapshot) -> Standing:
    tally = career.tally
    return {
        "id": athlete_id,
        "name": career.name,
        "division": career.division,
        "record": {
            "wins": tally.wins,
            "losses": tally.losses,
            "draws": tally.draws,
            "no_contests": tally.no_contests,
        },
        "last_bout": latest["date"],
        "rating": latest["rating"],
        "goat": latest["goat"],
        "evidence_strength": latest["evidence_strength"],
        "components": latest["components"],
    }


def _card(standing: Standing, career: MmaCareer, weights: Weights) -> MmaCard:
    components, titles = scores(standing["components"]).items(), career.titles
    shares = _redistributed(standing["components"], weights)
    contributions = {
        name: None if score is None or standing["goat"] is None else score * shares[name] / 100
        for name, score in components
    }
    return {
        **standing,
        "weights": cast("Components", shares),
        "contributions": cast("Components", contributions),
        "insufficient": [name for name, score in components if score is None],
        "rating_source": career.rating_source,
        "fight_iq_source": career.fight_iq_source,
        "titles": {
            "championship_wins": titles.championship_wins,
            "interim_wins": titles.interim_wins,
            "defenses": titles.defenses,
            "losses": titles.losses,
            "longest_streak": titles.longest_streak,
            "years": titles.years,
            "divisions": list(titles.won.values()),
        },
    }


def _redistributed(components: Components, weights: Weights) -> dict[str, float]:
    """Each component's percentage, with those of the missing ones shared among the rest."""
    kept = {
        name: 0.0 if score is None else getattr(weights, name)
        for name, score in scores(components).items()
    }
    total = math.fsum(kept.values())
    return {name: 100 * weight / total if weight else 0.0 for name, weight in kept.items()}
