"""All that the web server may ask of the log and the store."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from roundcast.errors import RoundcastError
from roundcast.models.events import Event
from roundcast.streams import lookup
from roundcast.streams.appending import append_events
from roundcast.streams.checkup import check_up
from roundcast.streams.keys import Keys
from roundcast.streams.log import Log
from roundcast.streams.metrics import Metrics
from roundcast.streams.store import Notify, Store, Views

WARNINGS_TIMEOUT_S = 1


class Health(NamedTuple):
    ok: bool
    report: dict[str, object]


@dataclass(frozen=True)
class Service:
    log: Log
    store: Store
    views: Views
    keys: Keys

    async def publish(self, events: Sequence[Event]) -> list[str]:
        """Durable on return. Gives what warnings it can: the log takes events with Redis down."""
        await append_events(self.log, self.keys.namespace, events)
        with suppress(RoundcastError, TimeoutError):
            async with asyncio.timeout(WARNINGS_TIMEOUT_S):
                return await asyncio.to_thread(lookup.outranked, self.store, self.keys, events)
        return []

    async def view(self, path: str) -> bytes | None:
        return await self.views.get(self.keys.view(path))

    def watch(self, path: str, notify: Notify) -> Callable[[], None]:
        """Call `notify` with the view, `null` if absent, then each change. The result stops it."""
        return self.views.watch(self.keys.view(path), notify)

    async def facts(self, unit: str, subject: str) -> list[Event]:
        """The standing versions, voids and held rounds too, as far as the agents have got."""
        return await asyncio.to_thread(
            lookup.standing_facts, self.store, self.keys, unit, [subject]
        )

    async def health(self) -> Health:
        found = await check_up(self.log, self.store, self.keys)
        measured = bool(found.lags)
        return Health(
            found.condition.is_working,
            {
                "state": found.condition.value,
                "cause": found.cause,
                "lag": sum(found.lags.values()) if measured else None,
                "backlog": found.backlog if measured else None,
            },
        )

    async def metrics(self) -> bytes:
        found = await check_up(self.log, self.store, self.keys)
        return Metrics(found.condition, found.lags, found.reports).render()
