"""What each agent says of itself twice a second, for the status view, health checks and metrics."""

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
    """It cannot show that all which the log held a few seconds ago is in the views."""
    stuck_s: float
    """How long it has been behind without moving."""
    fault: str | None
    counters: Counters
    obstacle: str | None = None
    """What in the log keeps it behind."""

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
