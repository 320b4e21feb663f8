"""The running service, as a source of views."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import orjson

from roundcast import client
from roundcast.analysis.source import View
from roundcast.models.core import paths
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.store import Keys

if TYPE_CHECKING:
    from roundcast.models.core.aggregate import Aggregate


class Live:
    """With only Redis to ask, it works out here what the web server would."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._has_only_redis = bool(settings.redis and not settings.url)

    def view(self, path: str) -> View | None:
        raw = client.read_view(self._settings, path)
        return None if raw is None else orjson.loads(raw)

    def follow(self, path: str) -> Iterator[bytes]:
        return client.follow(self._settings, path)

    def search(self, pool: str, text: str) -> list[View]:
        from roundcast.models.questions import SearchQuestion, directory_in

        question = SearchQuestion(text)
        query = urlencode({"q": text, "pool": pool}, errors="replace")
        found = self._ask(
            pool,
            f"search?{query}",
            lambda aggregate: {"results": question.answer([directory_in(aggregate)])},
        )
        return found["results"] if found else []

    def ranks(self, pool: str, athlete_id: str) -> View | None:
        def count(aggregate: "Aggregate") -> View:
            from roundcast.models.careers import ranks_of

            return ranks_of(aggregate, athlete_id)

        return self._ask(pool, f"{pool}/athletes/{paths.encode(athlete_id)}/ranks", count)

    def _ask(self, pool: str, route: str, question: Callable[["Aggregate"], View]) -> View | None:
        if not self._has_only_redis:
            return self.view(route)
        from roundcast.streams.queries import ask_aggregate

        with closing(wiring.open_store(self._settings)) as store:
            return ask_aggregate(store, Keys(self._settings.namespace), pool, question)
