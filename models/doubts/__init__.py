"""What resolution cannot decide, for a person to settle. Nothing here changes a view."""

from collections.abc import Iterable
from operator import attrgetter, itemgetter

from roundcast.models.core.event import Event
from roundcast.models.core.versions import current_versions
from roundcast.models.doubts.people import merge_event
from roundcast.models.doubts.pools import pool_doubts
from roundcast.models.doubts.seasons import season_doubts
from roundcast.models.doubts.views import Doubt, Doubts
from roundcast.models.events import PEOPLE, PersonMerged

__all__ = ["Doubt", "Doubts", "doubts_in", "merge_event"]


def doubts_in(aggregate: str, facts: Iterable[Event]) -> Doubts:
    subjects = current_versions(facts).get(aggregate, {})
    doubts = (season_doubts if aggregate.startswith("seasons/") else pool_doubts)(
        aggregate, subjects
    )
    merges = [one for one in subjects.get(PEOPLE, {}).values() if isinstance(one, PersonMerged)]
    return {
        "doubts": sorted(doubts, key=itemgetter("kind", "text")),
        "merges": [
            {"id": one.id, "into": one.into, "revision": one.revision}
            for one in sorted(merges, key=attrgetter("id"))
        ],
    }
