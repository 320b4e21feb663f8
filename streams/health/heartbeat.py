"""What each agent says of itself every second, for the status view, health checks and metrics."""

from dataclasses import dataclass

import orjson

from roundcast.streams.scoring import Counters


@dataclass(frozen=True)
class Heartbeat:
    topic: str
    host: str
    pid: int
    at_ms: int
    """By the store's clock, which all hosts share."""
    partitions: list[int]
    all_partitions: int
    behind: bool
    """Something that was in the log at the previous heartbeat is still in no view."""
    stuck_s: float
    """How long it has been behind without moving."""
    fault: str | None
    counters: Counters

    @property
    def agent(self) -> str:
        return f"{self.host}/{self.pid}/{self.topic}"

    @classmethod
    def decode(cls, stored: bytes) -> "Heartbeat | None":
        """None for the heartbeat of another release, whose fields differ."""
        fields = orjson.loads(stored)
        try:
            return cls(**fields | {"counters": Counters(**fields["counters"])})
        except (TypeError, KeyError):
            return None
