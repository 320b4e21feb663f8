"""Access to what a pool's fighters share: belts, era samples and pace."""

from collections.abc import Iterable
from typing import Any

from roundcast.models.core.unit import Shelf, T, Unit

DayStart = dict[str, dict[str, str | None]]
"""By shelf and key, the encoded values that a day's bouts found."""


class Journal:
    """Reads and writes a unit, and notes each value as it first was, so that it can be put back."""

    def __init__(self, unit: Unit, start: DayStart) -> None:
        self._unit = unit
        self._start = start

    def get(self, shelf: Shelf[T], key: str) -> T | None:
        value, noted = self._unit.get(shelf, key), self._start.setdefault(shelf.name, {})
        if key not in noted:
            noted[key] = None if value is None else shelf.encode(value).decode()
        return value

    def put(self, shelf: Shelf[T], key: str, value: T) -> None:
        """Only after a `get` of that key."""
        assert key in self._start[shelf.name]
        self._unit.put(shelf, key, value)

    def undo(self, shelves: Iterable[Shelf[Any]]) -> None:
        by_name = {shelf.name: shelf for shelf in shelves}
        for name, noted in self._start.items():
            shelf = by_name[name]
            for key, raw in noted.items():
                self._unit.put(shelf, key, None if raw is None else shelf.decode(raw.encode()))
