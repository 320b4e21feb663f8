"""Who is to fight the rounds still to come. A held round counts as one of those."""

from operator import attrgetter

from roundcast.models.events import RoundPlanned
from roundcast.models.matches.card import MatchFacts
from roundcast.models.matches.timeline import id_of_named
from roundcast.models.matches.views import Pairing


def line_up_of(card: MatchFacts) -> list[Pairing]:
    if not card.plans:
        return []
    to_come = _rounds_to_come(card)
    plans = sorted((plan for plan in card.plans if plan.round in to_come), key=attrgetter("round"))
    return [
        pairing
        for pairing in map(_pairing, plans)
        if pairing["home_fighter_id"] or pairing["away_fighter_id"] or pairing["weight_class"]
    ]


def next_fighters_of(card: MatchFacts, line_up: list[Pairing]) -> Pairing | None:
    """The next round is the one after the highest known, or at the end the first gap."""
    if not line_up:
        return None
    to_come = _rounds_to_come(card)
    following = card.fought[-1].round + 1 if card.fought else 1
    number = following if following in to_come else min(to_come)
    return next((pairing for pairing in line_up if pairing["round"] == number), None)


def _rounds_to_come(card: MatchFacts) -> set[int]:
    if card.rounds is None or (card.ruling and card.ruling.status != "open"):
        return set()
    return set(range(1, card.rounds + 1)) - {result.round for result in card.fought}


def _pairing(plan: RoundPlanned) -> Pairing:
    return {
        "round": plan.round,
        "home_fighter": plan.home_fighter,
        "away_fighter": plan.away_fighter,
        "home_fighter_id": plan.home_fighter_id or id_of_named(plan.home_fighter),
        "away_fighter_id": plan.away_fighter_id or id_of_named(plan.away_fighter),
        "weight_class": plan.weight_class,
        "gender": plan.gender,
    }
