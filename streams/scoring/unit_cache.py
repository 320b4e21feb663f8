"""The units that an agent keeps in memory. Only a cache: any of them may be dropped."""

from roundcast.streams.state import StoredUnit

# Measured: parsed events and running state take about this many times their stored size.
MEMORY_PER_STORED_BYTE = 12
MEMORY_PER_UNIT = 4096


class UnitCache:
    def __init__(self, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._units: dict[str, tuple[StoredUnit, int]] = {}
        self._used_bytes = 0

    def take(self, path: str) -> StoredUnit | None:
        """A unit leaves the cache while it is worked on, so a failed step leaves nothing behind."""
        unit, size = self._units.pop(path, (None, 0))
        self._used_bytes -= size
        return unit

    def keep(self, unit: StoredUnit) -> None:
        size = MEMORY_PER_UNIT + MEMORY_PER_STORED_BYTE * unit.store.cached_bytes
        if size <= self._limit_bytes:
            self._units[unit.path] = (unit, size)
            self._used_bytes += size
            while self._used_bytes > self._limit_bytes:
                self.take(next(iter(self._units)))

    def clear(self) -> None:
        self._units.clear()
        self._used_bytes = 0
