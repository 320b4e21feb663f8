"""Who is to fight the rounds still to come. A held round counts as one of those."""

from operator import attrgetter

from roundcast.models.events import RoundPlanned
from roundcast.models.matches.match_facts import MatchFacts
from roundcast.models.matches.timeline import id_of_named
from roundcast.models.matches.views import Pairing


def line_up_of(facts: MatchFacts) -> list[Pairing]:
    if not facts.plans:
        return []
    to_come = _rounds_to_come(facts)
    plans = sorted((plan for plan in facts.plans if plan.round in to_come), key=attrgetter("round"))
    return [
        pairing
        for pairing in map(_pairing, plans)
        if pairing["home_fighter_id"] or pairing["away_fighter_id"] or pairing["weight_class"]
    ]


def next_fighters_of(facts: MatchFacts, line_up: list[Pairing]) -> Pairing | None:
    """The next round is the one after the highest known, or at the end the first gap."""
    if not line_up:
        return None
    to_come = _rounds_to_come(facts)
    following = facts.fought[-1].round + 1 if facts.fought else 1
    number = following if following in to_come else min(to_come)
    return next((pairing for pairing in line_up if pairing["round"] == number), None)


def _rounds_to_come(facts: MatchFacts) -> set[int]:
    if facts.rounds is None or (facts.ruling and facts.ruling.status != "open"):
        return set()
    return set(range(1, facts.rounds + 1)) - {result.round for result in facts.fought}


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
