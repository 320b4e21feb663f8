"""The units with work left, and which of them is next."""

import math
from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

# A burst of rounds shares one rewrite of the leaderboard.
FOLLOW_UP_DELAY_S = 0.4
# A unit that is set aside is tried again this long after an event, which may be the cure.
RETRY_DELAY_S = 2


class Work(StrEnum):
    REFOLD = "refold"
    """Facts were absorbed in bulk, and the unit has no running state."""
    UPDATE = "update"
    """It has, so it may be on air: it must not queue behind every season of an import."""
    FOLLOW_UP = "follow-up"
    SET_ASIDE = "set-aside"
    """Its fold failed. Each agent that takes it over tries once, and again after new facts."""


UNFOLDED = (Work.REFOLD, Work.UPDATE)
# How long past its time a job may wait before the views count as behind.
GRACE_S = {Work.REFOLD: 0.5, Work.UPDATE: 0.5, Work.FOLLOW_UP: 3}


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
        self._turns = list(Work)

    def note(self, unit: str, partition: int, work: Work | None, due: float) -> None:
        """A job keeps its place in the queue, so that more events cannot put it off for ever."""
        for kind, jobs in self._jobs.items():
            if kind is work:
                jobs[unit] = Job(unit, partition, jobs[unit].due if unit in jobs else due)
            else:
                jobs.pop(unit, None)

    def adopt(self, stored: Mapping[str, bytes], partitions: Container[int]) -> None:
        """A job that is new to this agent may have waited for any length of time."""
        for jobs in self._jobs.values():
            for unit in jobs.keys() - stored.keys():
                del jobs[unit]
        for unit, entry in stored.items():
            partition, work = decode(entry)
            self.note(unit, partition, work if partition in partitions else None, -math.inf)

    def is_set_aside(self, unit: str) -> bool:
        return unit in self._jobs[Work.SET_ASIDE]

    def retry(self, unit: str, due: float) -> None:
        """Try a unit that is set aside by this time. With infinity, call off the next try."""
        job = self._jobs[Work.SET_ASIDE][unit]
        self._jobs[Work.SET_ASIDE][unit] = job._replace(
            due=due if due == math.inf else min(job.due, due)
        )

    def unfolded(self) -> int:
        return sum(len(self._jobs[work]) for work in UNFOLDED)

    def overdue_at(self) -> float:
        jobs = (
            (job, grace) for work, grace in GRACE_S.items() for job in self._jobs[work].values()
        )
        return min((job.due + grace for job, grace in jobs), default=math.inf)

    def next(self, now: float, busy: Container[int]) -> Job | None:
        """The kinds of work take turns. A partition that is far behind has more to absorb first."""
        for work in self._turns:
            for job in self._jobs[work].values():
                if job.due <= now and job.partition not in busy:
                    # To the back of the queue. It leaves when `note` says that it is done.
                    self._jobs[work][job.unit] = self._jobs[work].pop(job.unit)
                    self._turns.remove(work)
                    self._turns.append(work)
                    return job
        return None

    def next_due(self, busy: Container[int]) -> float:
        dues = (
            j.due for jobs in self._jobs.values() for j in jobs.values() if j.partition not in busy
        )
        return min(dues, default=math.inf)
