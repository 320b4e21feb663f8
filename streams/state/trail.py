"""What a subject's standing facts forget, and what is forwarded from them depends on."""

from dataclasses import dataclass, field
from typing import Self

import orjson

from roundcast.models.core.forwarding import Forwarding
from roundcast.streams.log import Arrival


@dataclass
class Trail:
    ends: dict[str, int] = field(default_factory=dict)
    """By partition, the offset after the subject's last event."""
    destinations: list[str] = field(default_factory=list)
    """Every aggregate that any version has named. One that is named no more must be told so."""
    is_due: bool = False
    """Whether anything is to be forwarded yet."""

    @property
    def revision(self) -> int:
        """Rises with each event, and is the same on every pass over the log."""
        return sum(self.ends.values())

    def take(self, arrival: Arrival, forwarding: Forwarding) -> None:
        record, event = arrival
        partition = str(record.partition)
        self.ends[partition] = max(self.ends.get(partition, 0), record.offset + 1)
        self.is_due |= event.fact == forwarding.after
        if (aggregate := forwarding.destination(event)) and aggregate not in self.destinations:
            self.destinations.append(aggregate)

    def encode(self) -> bytes:
        return orjson.dumps(self)

    @classmethod
    def decode(cls, stored: bytes | None) -> Self:
        return cls(**orjson.loads(stored or "{}"))
