"""What stands once the agents have caught up, for a sheet that must not erase it."""

import asyncio
from contextlib import suppress
from operator import itemgetter

from roundcast.errors import RoundcastError
from roundcast.models.core.event import Event
from roundcast.models.core.standing import standing
from roundcast.models.projections import projection_of
from roundcast.streams.log import Arrival, Log, read_through, validate
from roundcast.streams.queries.lookup import standing_facts
from roundcast.streams.state import read_position
from roundcast.streams.store import Keys, Store


async def latest_facts(log: Log, store: Store | None, keys: Keys, unit: str) -> list[Event]:
    """The stored facts, and over them what the log has since. With no store, the whole log."""
    topic = projection_of(unit).topic

    def read_store() -> tuple[dict[int, int], list[Event]]:
        with suppress(RoundcastError):
            # Cursors first: an event that is then read twice changes nothing.
            if store and (position := read_position(store, keys, topic)):
                return dict(position.cursors), standing_facts(store, keys, unit)
        return {}, []

    cursors, stored = await asyncio.to_thread(read_store)
    name = topic.within(keys.namespace)
    await log.prepare(name)  # The first sheet may come before the first worker.
    watermarks = await log.inspect(name)
    since: list[Arrival] = []
    async for batch in read_through(log, watermarks, cursors):
        since += (await asyncio.to_thread(validate, batch, topic, "")).units.get(unit, ())
    logged = (event for _, event in sorted(since, key=itemgetter(0)))
    subjects = standing([*stored, *logged]).get(unit, {})
    return [event for facts in subjects.values() for event in facts.values()]
