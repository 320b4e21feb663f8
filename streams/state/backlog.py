"""The units with work left, and which of them is next."""

import math
from collections import deque
from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

# A burst of rounds shares one rewrite of the leaderboard.
FOLLOW_UP_DELAY_S = 0.4


class Work(StrEnum):
    REFOLD = "refold"
    """Facts were absorbed in bulk, and the unit has no running state."""
    UPDATE = "update"
    """It has, so it may be on air: it must not queue behind every season of an import."""
    FOLLOW_UP = "follow-up"


class Job(NamedTuple):
    unit: str
    partition: int
    due: float


def encode(partition: int, work: Work) -> str:
    return f"{partition} {work}"


def decode(stored: bytes) -> tuple[int, Work]:
    partition, work = stored.decode().split()
    return int(partition), Work(work)


class Backlog:
    """This agent's share of the stored backlog: the units last written from its partitions."""

    def __init__(self) -> None:
        self._jobs: dict[Work, dict[str, Job]] = {work: {} for work in Work}
        self._turns = deque(Work)

    def note(self, unit: str, partition: int, work: Work | None, due: float) -> None:
        """A job keeps its place in the queue, so that more events cannot put it off for ever."""
        for kind, jobs in self._jobs.items():
            if kind is work:
                jobs[unit] = Job(unit, partition, jobs[unit].due if unit in jobs else due)
            else:
                jobs.pop(unit, None)

    def adopt(self, stored: Mapping[str, bytes], partitions: Container[int], now: float) -> None:
        for jobs in self._jobs.values():
            for unit in jobs.keys() - stored.keys():
                del jobs[unit]
        for unit, entry in stored.items():
            partition, work = decode(entry)
            self.note(unit, partition, work if partition in partitions else None, now)

    def unfolded(self) -> int:
        return len(self._jobs[Work.REFOLD]) + len(self._jobs[Work.UPDATE])

    def next(self, now: float, busy: Container[int]) -> Job | None:
        """The kinds of work take turns. A partition that is far behind has more to absorb first."""
        self._turns.rotate()
        for work in self._turns:
            for job in self._jobs[work].values():
                if job.due <= now and job.partition not in busy:
                    # To the back of the queue. It leaves when `note` says that it is done.
                    self._jobs[work][job.unit] = self._jobs[work].pop(job.unit)
                    return job
        return None

    def next_due(self, busy: Container[int]) -> float:
        dues = (
            j.due for jobs in self._jobs.values() for j in jobs.values() if j.partition not in busy
        )
        return min(dues, default=math.inf)
