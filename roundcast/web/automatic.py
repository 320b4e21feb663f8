"""What the log alone puts on air, worked out once for every channel that has chosen nothing."""

from contextlib import ExitStack

import orjson

from roundcast.models.air import on_air
from roundcast.models.core import paths
from roundcast.models.core.activity import ACTIVE_AGGREGATES, activity_path, aggregates_to_watch
from roundcast.models.core.aggregate import View
from roundcast.web.watching import Notify, Watch, watch_all

AUTOMATIC = f"{paths.PRIVATE}/automatic"
"""The paths of a `contest`, a `match` and a `bout`. The first is one of the other two."""
PREFIXES = {"match": "seasons/", "bout": "cards/"}


class AutomaticWatch:
    def __init__(self, watch: Watch, notify: Notify) -> None:
        self._watch = watch
        self._notify = notify
        self._aggregates: list[str] | None = None
        self._watching = ExitStack()
        self._stop_listing = watch_all(watch, [ACTIVE_AGGREGATES.path], self._on_listing)

    def stop(self) -> None:
        self._stop_listing()
        self._watching.close()

    def _on_listing(self, listing: View | None) -> None:
        aggregates = aggregates_to_watch(listing["aggregates"] if listing else [])
        if aggregates == self._aggregates:
            return
        self._aggregates = aggregates
        self._watching.close()
        sources = [activity_path(aggregate) for aggregate in aggregates]
        self._watching.callback(watch_all(self._watch, sources, self._on_activity))
        if not aggregates:
            self._on_activity()

    def _on_activity(self, *views: View | None) -> None:
        contests = [contest for view in views if view for contest in view["contests"]]
        live = {"contest": (shown := on_air(contests))}
        for kind, prefix in PREFIXES.items():
            is_shown = shown and shown.startswith(prefix)
            of_kind = (contest for contest in contests if contest["path"].startswith(prefix))
            live[kind] = shown if is_shown else on_air(of_kind)
        self._notify(orjson.dumps(live))
