"""Reads what the agents have stored, for those who publish and those who check."""

from collections import defaultdict
from collections.abc import Sequence

from roundcast.models.events import Event
from roundcast.streams.bookmark import read_place
from roundcast.streams.facts import events_in
from roundcast.streams.keys import Keys
from roundcast.streams.store import Store, pages, read_hash
from roundcast.streams.topics import Topic

WARNINGS_SHOWN = 20


def standing_facts(
    store: Store, keys: Keys, unit: str, subjects: Sequence[str] | None = None
) -> list[Event]:
    """The standing versions of the facts about some of a unit's subjects, or all of them."""
    place = read_place(store, keys, Topic.of(unit))
    if place is None:
        return []
    key = place.keys.of_unit(unit, "facts")
    if subjects is None:
        stored = list(read_hash(store, key).values())
    else:
        stored = [raw for page in pages(subjects) for raw in store.run([("HMGET", key, *page)])[0]]
    return [event for raw in stored for event in events_in(raw)]


def outranked(store: Store, keys: Keys, events: Sequence[Event]) -> list[str]:
    """A warning for each event that a higher revision keeps from standing."""
    sent: defaultdict[str, dict[tuple[str, str], int]] = defaultdict(dict)
    for event in events:
        revisions, fact = sent[event.unit], (event.subject, event.fact)
        revisions[fact] = max(event.revision, revisions.get(fact, 0))
    warnings = []
    for unit, revisions in sent.items():
        for stands in standing_facts(store, keys, unit, sorted({one for one, _ in revisions})):
            revision = revisions.get((stands.subject, stands.fact), stands.revision)
            if revision < stands.revision:
                warnings.append(
                    f"{unit}, {stands.subject}, {stands.fact}: revision {revision} changes "
                    f"nothing, as revision {stands.revision} already stands"
                )
    if len(warnings) > WARNINGS_SHOWN:
        warnings[WARNINGS_SHOWN:] = [f"and {len(warnings) - WARNINGS_SHOWN} more like these"]
    return warnings
