"""Watches that are made of other watches."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

import orjson

from roundcast.models.core import paths
from roundcast.models.core.aggregate import View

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


def watch_person(watch: Watch, path: str, notify: Notify) -> Stop:
    """A view of an athlete, a fighter or a team, wherever a merge or a spelling has moved it."""
    alias = paths.alias(paths.person_in(path) or "")
    stops, switch = ExitStack(), Switch(watch, notify)
    bodies: dict[str, bytes] = {}

    def on_body(at: str, body: bytes) -> None:
        bodies[at] = body
        if bodies.get(path, b"null") != b"null":
            switch.leave()
            notify(bodies[path])
        elif len(bodies) == 2:
            moved = paths.current(path, lambda _alias: orjson.loads(bodies[alias]))
            switch.show(None if moved == path else moved)

    stops.callback(switch.stop)
    for at in (path, alias):
        stops.callback(watch(at, partial(on_body, at)))
    return stops.close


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

    def leave(self) -> None:
        self._shown = None
        self.stop()

    def stop(self) -> None:
        self._watching.close()
