"""Whichever match is live, as if it were one view."""

import asyncio
from collections.abc import Callable

import orjson

RESULT_SECONDS = 30
"""How long a result stays up when another match is already under way."""

Notify = Callable[[bytes], None]
Stop = Callable[[], None]
Watch = Callable[[str, Notify], Stop]


class LiveMatch:
    """Stays with a match to its end, and keeps the result up until there is another to show."""

    def __init__(self, watch: Watch, season: str | None, notify: Notify) -> None:
        self._watch = watch
        self._season = season
        self._notify = notify
        self._live: list[str] = []
        self._shown: str | None = None
        self._stop_match: Stop | None = None
        self._handover: asyncio.TimerHandle | None = None
        self._stop_listing = watch("live", self._on_listing)

    def stop(self) -> None:
        self._stop_listing()
        self._cancel_handover()
        if self._stop_match:
            self._stop_match()

    def _on_listing(self, body: bytes) -> None:
        entries = (orjson.loads(body) or {}).get("matches", [])
        live = [entry["path"] for entry in entries if self._season in (None, entry["season"])]
        started = sorted(set(live) - set(self._live))
        self._live = live
        if self._shown is None and not live:
            self._notify(b"null")
        elif self._shown in live or not live:
            self._cancel_handover()
        elif started:
            self._show(started[-1])
        elif self._handover is None:
            loop = asyncio.get_running_loop()
            self._handover = loop.call_later(RESULT_SECONDS, lambda: self._show(self._live[-1]))

    def _show(self, path: str) -> None:
        self._cancel_handover()
        if self._stop_match:
            self._stop_match()
        self._shown = path
        self._stop_match = self._watch(path, self._notify)

    def _cancel_handover(self) -> None:
        if self._handover:
            self._handover.cancel()
            self._handover = None
