"""The events that take back a fact about a match or a bout."""

from roundcast.models.core.event import Event
from roundcast.models.events.matches import MatchHold, MatchStatus

MAY_WITHDRAW = frozenset(["round_voided", "entry_voided", "match_status", "match_hold"])


def withdraws(event: Event) -> bool:
    if isinstance(event, MatchStatus):
        return event.status == "open"
    if isinstance(event, MatchHold):
        return event.through_round is None
    return event.type in MAY_WITHDRAW
