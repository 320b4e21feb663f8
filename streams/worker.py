"""Keeps a scorer supplied from the log, through outages, rebalances and rebuilds."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent import futures
from typing import Literal, NamedTuple, TypeVarTuple

from roundcast.errors import Misconfigured, RoundcastError
from roundcast.streams.bookmark import Place
from roundcast.streams.checkpoint import Phase
from roundcast.streams.log import SILENCE_LIMIT_S, Batch, Extent, Log, Reader
from roundcast.streams.reports import Tally
from roundcast.streams.scorer import Scorer
from roundcast.streams.store import Conflict

REVIEW_EVERY_S = 0.5
REVIEW_WHILE_RECOVERING_S = 0.1
SURVEY_KEEPS_S = 3
RETRY_S = 0.5
LIVE_ROUND_S = 0.003
# Long enough to sit out a restart of Redis, which no other worker could write to either.
STAND_DOWN_AFTER_S = 6

Side = Literal["scoring", "reading"]
Ts = TypeVarTuple("Ts")
logger = logging.getLogger("roundcast")


class Survey(NamedTuple):
    """The topic's extent, and the place that was read before it was measured."""

    before: Place
    extent: Extent
    at: float


class Worker:
    def __init__(self, log: Log, topic: str, scorer: Scorer, *, shared: bool = True) -> None:
        self.scorer = scorer
        self.tally = Tally()
        self._faults: dict[Side, RoundcastError] = {}
        self.survey: Survey | None = None
        self._log = log
        self._topic = topic
        self._shared = shared
        self._reader: Reader | None = None
        self._reviewed_at = 0.0
        self._silent_s = 0.0
        self._scored_at = time.monotonic()
        # A long fold must not keep the event loop from Kafka's heartbeats, or from ours.
        self._thread = futures.ThreadPoolExecutor(1, thread_name_prefix=topic)

    @property
    def partitions(self) -> frozenset[int]:
        return self._reader.partitions if self._reader else frozenset()

    @property
    def fault(self) -> RoundcastError | None:
        return self._faults.get("scoring") or self._faults.get("reading")

    async def start(self) -> None:
        """Raises what is wrong, where a running worker would report it and keep trying."""
        await self._log.prepare(self._topic)
        await self._review(fresh=True)

    async def fetches(self) -> AsyncGenerator[list[Batch], None]:
        """What the log has for us. A fetch is empty when it is time for other work."""
        while True:
            while self._stands_down():
                yield []
            try:
                async with self._log.reader(self._topic, shared=self._shared) as self._reader:
                    while self._silent_s < SILENCE_LIMIT_S and not self._stands_down():
                        yield await self._fetch(self._reader)
                    if self._silent_s >= SILENCE_LIMIT_S:
                        logger.warning("%s: the log went silent; reconnecting", self._topic)
                    self._reader, self._silent_s = None, 0
            except RoundcastError as error:
                self._reader = None
                await self._explain(error)
                yield []

    async def handle(self, batches: Sequence[Batch]) -> None:
        """Nothing is lost when this gives up: the next fetch starts at the stored cursors."""
        try:
            # A recreated topic starts at 0 again, where an unused partition's cursor still is.
            if any(batch.start == 0 for batch in batches) or not self._is_surveyed():
                await self._review(fresh=True)
            elif "scoring" in self._faults:
                await self._review()
            if batches:
                await self._in_thread(self._apply, batches, alone_for_s=LIVE_ROUND_S)
            if self.scorer.idle_for() == 0:
                await self._in_thread(self.scorer.step)
            if time.monotonic() >= self._review_due():
                await self._review()
        except Conflict:
            self.survey = None
        except RoundcastError as error:
            await self._suffer("scoring", error)
        else:
            self._scored_at = time.monotonic()
            self._recover("scoring")

    async def measure(self) -> None:
        """Called every second, off a live round's path."""
        before = self.scorer.place
        extent = await self._log.inspect(self._topic)
        if extent.unfit and not (self.survey and self.survey.extent.unfit):
            logger.error("%s", extent.unfit)
        self.survey = Survey(before, extent, time.monotonic())

    async def _fetch(self, reader: Reader) -> list[Batch]:
        started = time.monotonic()
        wait_s = max(0, min(self.scorer.idle_for(), self._review_due() - started))
        batches = await reader.fetch(self.scorer.place.cursors, wait_s)
        is_silent = not batches and "scoring" not in self._faults and self._is_behind()
        if batches or (reader.partitions and not is_silent):
            self._recover("reading")
        self._silent_s = self._silent_s + time.monotonic() - started if is_silent else 0
        return batches

    def _apply(self, batches: Sequence[Batch]) -> None:
        # Live rounds come in small batches: let them past an import on another partition.
        for batch in sorted(batches, key=lambda batch: len(batch.records)):
            self.tally.count(batch, self.scorer.apply(batch))

    async def _review(self, fresh: bool = False) -> None:
        while True:
            try:
                await self._in_thread(self.scorer.refresh)
                if fresh or not self._is_surveyed() or self.scorer.place.checkpoint.barrier is None:
                    await self.measure()
                assert self.survey
                before, extent, _ = self.survey
                await self._in_thread(self.scorer.review, extent, before, self.partitions)
                break
            except Conflict:
                continue
        self._reviewed_at = time.monotonic()

    def _review_due(self) -> float:
        """Only a review moves a recovery on, and none can while this agent has units to fold."""
        phase = self.scorer.place.checkpoint.phase
        is_waiting = phase is Phase.ABSORBING or (
            phase is Phase.SETTLING and not self.scorer.unfolded()
        )
        return self._reviewed_at + (REVIEW_WHILE_RECOVERING_S if is_waiting else REVIEW_EVERY_S)

    def _stands_down(self) -> bool:
        """A worker that cannot score gives up its partitions, as another may be able to."""
        fault = self._faults.get("scoring")
        has_lasted = time.monotonic() - self._scored_at > STAND_DOWN_AFTER_S
        return isinstance(fault, Misconfigured) or (fault is not None and has_lasted)

    def _is_surveyed(self) -> bool:
        return (
            self.survey is not None
            and self.survey.before.keys == self.scorer.place.keys
            and time.monotonic() - self.survey.at < SURVEY_KEEPS_S
        )

    def _is_behind(self) -> bool:
        if self.survey is None:
            return False
        cursors, ends = self.scorer.place.cursors, self.survey.extent.ends
        return any(cursors.get(one, 0) < ends.get(one, 0) for one in self.partitions)

    async def _explain(self, reader_error: RoundcastError) -> None:
        """A reader that cannot go on may be the first sign of a recreated or shortened topic."""
        try:
            await self._review(fresh=True)
        except RoundcastError as cause:
            await self._suffer("scoring", cause)
        else:
            await self._suffer("reading", reader_error)

    async def _suffer(self, side: Side, error: RoundcastError) -> None:
        """An outage is logged when it begins and when it ends, not at each retry."""
        if type(error) is not type(self._faults.get(side)):
            level = logging.ERROR if isinstance(error, Misconfigured) else logging.WARNING
            logger.log(level, "%s: %s", self._topic, error)
        self._faults[side] = error
        await asyncio.sleep(RETRY_S)

    def _recover(self, side: Side) -> None:
        if self._faults.pop(side, None) and not self._faults:
            logger.warning("%s: working again", self._topic)

    async def _in_thread(
        self, call: Callable[[*Ts], None], *arguments: *Ts, alone_for_s: float = 0
    ) -> None:
        """Short work ends sooner if the event loop does not vie with it for the interpreter."""
        work = self._thread.submit(call, *arguments)
        futures.wait([work], alone_for_s)
        await asyncio.wrap_future(work)
