"""Watches that are made of other watches."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import orjson

from roundcast.models.core.unit import View

Notify = Callable[[bytes], None]
Stop = Callable[[], None]
Watch = Callable[[str, Notify], Stop]


def watch_all(watch: Watch, paths: Sequence[str], on_views: Callable[..., None]) -> Stop:
    """Call `on_views` with these views once all are known, and whenever one of them changes."""
    views: dict[str, View | None] = {}

    def on_body(path: str, body: bytes) -> None:
        views[path] = orjson.loads(body)
        if len(views) == len(paths):
            on_views(*(views[path] for path in paths))

    watches = ExitStack()
    for path in paths:
        watches.callback(watch(path, partial(on_body, path)))
    return watches.close


class Switch:
    """Passes on one view at a time."""

    def __init__(self, watch: Watch, notify: Notify) -> None:
        self._watch = watch
        self._notify = notify
        self._shown: str | None = None
        self._watching = ExitStack()

    def show(self, path: str | None) -> None:
        if path != self._shown:
            self._shown = path
            self.stop()
            if path:
                self._watching.callback(self._watch(path, self._notify))
        if path is None:
            self._notify(b"null")

    def stop(self) -> None:
        self._watching.close()
