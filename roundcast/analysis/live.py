"""The running service, as a source of views."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import orjson

from roundcast import client
from roundcast.analysis.source import View
from roundcast.settings import Settings

if TYPE_CHECKING:
    from roundcast.models.events import BoutCompleted


class Live:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def view(self, path: str) -> View | None:
        raw = client.read_view(self._settings, path)
        return None if raw is None else orjson.loads(raw)

    def bouts(self, pool: str) -> Iterable["BoutCompleted"] | None:
        from roundcast.analysis.folded import Folded
        from roundcast.models.rules import Rules

        events = client.standing_facts(self._settings, pool)
        if not events and self._settings.url:
            return None
        events = events or client.logged_events(self._settings, pool)
        return Folded(events, Rules()).bouts(pool)
