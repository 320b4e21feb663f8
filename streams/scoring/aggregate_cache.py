"""The aggregates that an agent keeps in memory. Only a cache: any of them may be dropped."""

from roundcast.streams.state import StoredAggregate

# Measured: parsed events and running state take about this many times their stored size.
MEMORY_PER_STORED_BYTE = 12
MEMORY_PER_AGGREGATE = 4096


class AggregateCache:
    def __init__(self, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._aggregates: dict[str, tuple[StoredAggregate, int]] = {}
        self._used_bytes = 0

    def take(self, path: str) -> StoredAggregate | None:
        """It leaves the cache while it is worked on, so a failed step leaves nothing behind."""
        aggregate, size = self._aggregates.pop(path, (None, 0))
        self._used_bytes -= size
        return aggregate

    def keep(self, aggregate: StoredAggregate) -> None:
        size = MEMORY_PER_AGGREGATE + MEMORY_PER_STORED_BYTE * aggregate.store.cached_bytes
        if size <= self._limit_bytes:
            self._aggregates[aggregate.path] = (aggregate, size)
            self._used_bytes += size
            while self._used_bytes > self._limit_bytes:
                self.take(next(iter(self._aggregates)))

    def clear(self) -> None:
        self._aggregates.clear()
        self._used_bytes = 0
