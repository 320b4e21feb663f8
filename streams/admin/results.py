"""Checks that the topic of completed bouts has the result that each card gives."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from roundcast.models.core.differences import differences
from roundcast.models.core.event import Event
from roundcast.models.core.versions import Subjects, current_versions
from roundcast.models.projections import projection_of
from roundcast.models.scoring import forwarded
from roundcast.streams.admin.logged_records import LoggedRecords
from roundcast.streams.state import Position
from roundcast.streams.store import Store, read_hash


async def wrong_results(
    store: Store, positions: Sequence[Position], rounds: LoggedRecords, bouts: LoggedRecords
) -> list[str]:
    """It leaves out a bout whose result is on its way, or that has changed since `positions`."""
    sources = [
        aggregate for aggregate in sorted(rounds.aggregates) if projection_of(aggregate).forwarding
    ]
    if not sources:
        return []
    # In this order, whatever has left the outbox is read, and so is whatever caused a newer result.
    waiting = {
        entry for one in positions for entry in read_hash(store, one.keys.outbox, [one.guard])
    }
    await bouts.read_to(None)
    await rounds.read_to(None)

    @cache
    def published(pool: str) -> Subjects:
        return current_versions(bouts.events(pool)).get(pool, {})

    wrong = []
    for aggregate in sources:
        for result in forwarded(_at_rest(rounds, aggregate, positions[0])):
            assert result.derived_from
            _, bout_id = result.derived_from
            if f"{aggregate} {bout_id}" not in waiting:
                found = published(result.aggregate).get(result.subject, {}).get(result.fact)
                if cause := _difference(result, found):
                    wrong.append(
                        f"{aggregate}, {bout_id}: its result in {result.aggregate} {cause}"
                    )
    return wrong


def _at_rest(rounds: LoggedRecords, aggregate: str, position: Position) -> list[Event]:
    scored, logged = rounds.events(aggregate, position.cursors), rounds.events(aggregate)
    later = Counter(event.subject for event in logged) - Counter(event.subject for event in scored)
    return [event for event in scored if event.subject not in later]


def _difference(result: Event, found: Event | None) -> str | None:
    if found is None:
        return "is missing from the log. If it was refused, `rejects` says why"
    given, logged = (one.model_dump(mode="json", exclude={"revision"}) for one in (result, found))
    for field, by_card, in_log in differences(given, logged):
        return f"has {field} {in_log}, and the card gives {by_card}"
    return None
