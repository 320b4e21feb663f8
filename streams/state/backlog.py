"""The aggregates with work left, and which of them is next."""

import math
from collections import Counter
from collections.abc import Container, Mapping
from enum import StrEnum
from typing import NamedTuple

# A burst of events shares one rewrite of a ranking or a running order.
FOLLOW_UP_DELAY_S = 0.4
# An aggregate that is set aside is tried again this long after an event, which may be the cure.
RETRY_DELAY_S = 2


class Work(StrEnum):
    REFOLD = "refold"
    """Facts were absorbed in bulk, and the aggregate has no running state."""
    UPDATE = "update"
    """It has, so it may be on air: it must not queue behind every season of an import."""
    STAGING = "staging"
    """Either of those, when it takes many steps."""
    FOLLOW_UP = "follow-up"
    FAILED = "failed"
    """Its fold failed. Each agent that takes it over tries once, and again after new facts."""


UNFOLDED = (Work.REFOLD, Work.UPDATE, Work.STAGING)
# How long past its time a job may wait before the views count as behind.
GRACE_S = dict.fromkeys(UNFOLDED, 0.5) | {Work.FOLLOW_UP: 3}


class Job(NamedTuple):
    aggregate: str
    partition: int
    due: float
    appended_ms: int


class Entry(NamedTuple):
    partition: int
    work: Work
    appended_ms: int
    """The time of the event that left the work, or 0."""


def encode(partition: int, work: Work, appended_ms: int = 0) -> str:
    return f"{partition} {work} {appended_ms}"


def decode(stored: bytes) -> Entry:
    partition, work, appended_ms = stored.decode().split()
    return Entry(int(partition), Work(work), int(appended_ms))


class Backlog:
    """This agent's share of the stored backlog: the aggregates last written from its partitions."""

    def __init__(self) -> None:
        self._jobs: dict[Work, dict[str, Job]] = {work: {} for work in Work}
        self._turns = list(Work)

    def note(self, job: Job, work: Work | None) -> None:
        """A job keeps its place in the queue, so that more events cannot put it off for ever."""
        for kind, jobs in self._jobs.items():
            if kind is work:
                jobs[job.aggregate] = job._replace(due=jobs.get(job.aggregate, job).due)
            else:
                jobs.pop(job.aggregate, None)

    def adopt(self, stored: Mapping[str, bytes], partitions: Container[int]) -> None:
        """A job that is new to this agent may have waited for any length of time."""
        for jobs in self._jobs.values():
            for aggregate in jobs.keys() - stored.keys():
                del jobs[aggregate]
        entries = {aggregate: decode(entry) for aggregate, entry in stored.items()}
        for aggregate, (partition, work, appended_ms) in entries.items():
            job = Job(aggregate, partition, -math.inf, appended_ms)
            self.note(job, work if partition in partitions else None)
        refolds = self._jobs[Work.REFOLD]
        latest_first = sorted(refolds, key=lambda aggregate: -entries[aggregate].appended_ms)
        self._jobs[Work.REFOLD] = {
            aggregate: refolds[aggregate] for aggregate in _kinds_in_turn(latest_first)
        }

    def is_set_aside(self, aggregate: str) -> bool:
        return aggregate in self._jobs[Work.FAILED]

    def retry(self, aggregate: str, due: float) -> None:
        """Try an aggregate that is set aside by this time. With infinity, call off the next try."""
        job = self._jobs[Work.FAILED][aggregate]
        self._jobs[Work.FAILED][aggregate] = job._replace(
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
                    if work is not Work.STAGING:  # One at a time, as each fills the cache.
                        self._jobs[work][job.aggregate] = self._jobs[work].pop(job.aggregate)
                    self._turns.remove(work)
                    self._turns.append(work)
                    return job
        return None

    def wait_s(self, now: float, busy: Container[int]) -> float:
        """Until `next` has a job."""
        soonest = math.inf
        for jobs in self._jobs.values():
            for job in jobs.values():
                if job.partition not in busy and (soonest := min(soonest, job.due)) <= now:
                    return 0
        return soonest - now


def _kinds_in_turn(aggregates: list[str]) -> list[str]:
    """A channel or a brand may be on air however long ago it was last changed."""
    seen, places = Counter[str](), {}
    for aggregate in aggregates:
        kind = aggregate.partition("/")[0]
        seen[kind] = places[aggregate] = seen[kind] + 1
    return sorted(aggregates, key=places.__getitem__)
