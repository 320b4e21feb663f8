"""Who is watching which view, and the latest version of each."""

from collections.abc import Callable

from roundcast.streams.store.contract import Notify


class Watchers:
    def __init__(self, on_first: Callable[[str], None], on_last: Callable[[str], None]) -> None:
        self._on_first = on_first
        self._on_last = on_last
        self._watching: dict[str, dict[object, Notify]] = {}
        self._latest: dict[str, bytes] = {}

    def watched(self) -> list[str]:
        return list(self._watching)

    def add(self, key: str, notify: Notify) -> Callable[[], None]:
        ticket = object()
        is_first = key not in self._watching
        self._watching.setdefault(key, {})[ticket] = notify
        if is_first:
            self._on_first(key)
        elif key in self._latest:
            notify(self._latest[key])
        return lambda: self._remove(key, ticket)

    def tell(self, key: str, view: bytes | None) -> None:
        view = view or b"null"
        if key in self._watching and self._latest.get(key) != view:
            self._latest[key] = view
            for notify in list(self._watching[key].values()):
                notify(view)

    def _remove(self, key: str, ticket: object) -> None:
        watching = self._watching.get(key, {})
        if watching.pop(ticket, None) and not watching:
            del self._watching[key]
            self._latest.pop(key, None)
            self._on_last(key)
