"""Reads what the agents have stored, for those who publish and those who check."""

from collections.abc import Sequence

from roundcast.models.core.event import Event
from roundcast.models.core.versions import current_versions, supersedes
from roundcast.models.projections import projection_of
from roundcast.streams.state import Position, backlog, events_in, read_position
from roundcast.streams.store import Keys, Store, pages, read_hash

WARNINGS_SHOWN = 20


def current_facts(
    store: Store, keys: Keys, aggregate: str, subjects: Sequence[str] | None = None
) -> list[Event]:
    """The standing versions of the facts about some of an aggregate's subjects, or all of them."""
    position = read_position(store, keys, projection_of(aggregate).topic)
    if position is None:
        return []
    stored = stored_facts(store, position, aggregate, subjects).values()
    return [event for raw in stored for event in events_in(raw)]


def stored_facts(
    store: Store, position: Position, aggregate: str, subjects: Sequence[str] | None
) -> dict[str, bytes]:
    key = position.keys.of_aggregate(aggregate, "facts")
    if subjects is None:
        return read_hash(store, key)
    stored = [raw for page in pages(subjects) for raw in store.run([("HMGET", key, *page)])[0]]
    return {subject: raw for subject, raw in zip(subjects, stored, strict=True) if raw}


def is_scored(store: Store, keys: Keys, aggregate: str, partition: int, offset: int) -> bool:
    """Whether the aggregate's record at this offset has reached the views that cannot wait."""
    position = read_position(store, keys, projection_of(aggregate).topic)
    if position is None or position.cursors.get(partition, 0) <= offset:
        return False
    (entry,) = store.run([("HGET", position.keys.backlog, aggregate)])
    return entry is None or backlog.decode(entry).work is backlog.Work.FOLLOW_UP


def outranked(store: Store, keys: Keys, events: Sequence[Event]) -> list[str]:
    """A warning for each event that a higher revision keeps from standing."""
    warnings = []
    for aggregate, subjects in current_versions(events).items():
        for stands in current_facts(store, keys, aggregate, sorted(subjects)):
            sent = subjects[stands.subject].get(stands.fact)
            if sent and not supersedes(sent, stands):
                warnings.append(
                    f"{aggregate}, {stands.subject}, {stands.fact}: revision {sent.revision} "
                    f"changes nothing, as revision {stands.revision} already stands"
                )
    if len(warnings) > WARNINGS_SHOWN:
        warnings[WARNINGS_SHOWN:] = [f"and {len(warnings) - WARNINGS_SHOWN} more like these"]
    return warnings
