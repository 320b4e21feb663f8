"""Which version of a fact stands: the highest revision, and among equals the last appended."""

from collections import defaultdict
from collections.abc import Iterable

from roundcast.models.core.event import Event

Precedence = tuple[int, ...]
Subjects = dict[str, dict[str, Event]]
"""The standing version of each fact, by match or bout."""


def precedence(event: Event, *log_order: int) -> Precedence:
    """Of a fact's versions, the one with the highest precedence stands."""
    return event.revision, *log_order


def supersedes(later: Event, earlier: Event) -> bool:
    """Whether a version replaces one that the log took before it."""
    return precedence(later, 1) > precedence(earlier, 0)


def current_versions(events: Iterable[Event]) -> dict[str, Subjects]:
    """By aggregate, what stands after these events, in log order."""
    aggregates: defaultdict[str, Subjects] = defaultdict(dict)
    for event in events:
        facts = aggregates[event.aggregate].setdefault(event.subject, {})
        rival = facts.get(event.fact)
        if rival is None or supersedes(event, rival):
            facts[event.fact] = event
    return dict(aggregates)
