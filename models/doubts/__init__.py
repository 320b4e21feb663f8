"""What resolution cannot decide, for a person to settle. Nothing here changes a view."""

from collections.abc import Iterable

from roundcast.models.core.event import Event
from roundcast.models.core.standing import standing
from roundcast.models.doubts.people import merge_event
from roundcast.models.doubts.pools import pool_doubts
from roundcast.models.doubts.seasons import season_doubts
from roundcast.models.doubts.views import Doubt, Doubts

__all__ = ["Doubt", "Doubts", "doubts_in", "merge_event"]


def doubts_in(unit: str, facts: Iterable[Event]) -> list[Doubt]:
    subjects = standing(facts).get(unit, {})
    doubts = (season_doubts if unit.startswith("seasons/") else pool_doubts)(unit, subjects)
    return sorted(doubts, key=lambda doubt: (doubt["kind"], doubt["text"]))
