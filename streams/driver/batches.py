"""What a scoring agent needs of Faust's consumer, on either log.

Left alone, Faust resumes from committed offsets, and spends most of its time on each message. Here
every fetch starts at the cursors in the store, and a partition's whole fetch is one message.
"""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

import faust
from faust.transport.conductor import Conductor
from faust.transport.consumer import Consumer
from faust.types import TP, AppT, ConsumerMessage, Message
from mode.services import WaitResults

from roundcast.errors import RoundcastError
from roundcast.streams.log import Batch
from roundcast.streams.scoring import Worker

# The longest that a cursor which has moved back, as after a wipe, goes unnoticed.
FETCH_WAIT_S = 0.2
# How long each topic is waited for, when one consumer reads both in turn.
TURN_S = 0.005
# Faust drops messages in a rebalance without a word. Fetching a batch twice is harmless.
AGENT_WAIT_S = 3


class Batches(faust.Schema[None, Batch]):
    """Hands a batch on as it is."""

    def loads_value(self, app: AppT, message: Message, **_options: Any) -> Any:
        return message.value


class BatchConsumer(Consumer):
    """Fetches a topic again only when its agent is done, and so has moved the cursors or failed."""

    def __init__(self, *arguments: Any, workers: Mapping[str, Worker], **options: Any) -> None:
        self.workers = workers
        self._with_agent: dict[str, tuple[Batch, float]] = {}
        self._scored_one = asyncio.Event()
        self._log_ends: dict[TP, int] = {}
        super().__init__(*arguments, **options)

    async def on_start(self) -> None:
        for worker in self.workers.values():
            worker.on_scored = self.on_scored

    @abstractmethod
    async def fetch_batches(self, worker: Worker, timeout_s: float) -> list[Batch]:
        """What follows the worker's cursors in its partitions."""

    async def on_read_failure(self, worker: Worker, error: RoundcastError) -> None:
        await worker.note_read_failure(error)

    async def _getmany(
        self, active_partitions: set[TP] | None, timeout: float
    ) -> dict[TP, list[Batch]]:
        self._read_offset.clear()  # Faust drops a message below the last that it read.
        # Two topics share a consumer only with no Redis, and then neither may wait for the other.
        wait_s = FETCH_WAIT_S if len(self.workers) == 1 else TURN_S
        fetched: dict[TP, list[Batch]] = {}
        for worker in await self._idle_workers():
            try:
                batches = await self.fetch_batches(worker, wait_s)
            except RoundcastError as error:
                await self.on_read_failure(worker, error)
                continue
            worker.note_fetch(bool(batches))
            # Live rounds come in small batches: let them past an import on another partition.
            for batch in sorted(batches, key=lambda batch: len(batch.records)):
                fetched[TP(worker.topic, batch.partition)] = [batch]
                self._log_ends[TP(worker.topic, batch.partition)] = batch.log_end
        # A fetch can overtake the news of a rebalance, and Faust crashes on an unknown partition.
        known = cast(Conductor, self.app.topics)._tp_to_callback
        return {tp: batches for tp, batches in fetched.items() if tp in known}

    def _to_message(self, tp: TP, record: Any) -> ConsumerMessage:
        self._with_agent[tp.topic] = record, time.monotonic() + AGENT_WAIT_S
        generation = self.app.consumer_generation_id
        return ConsumerMessage(
            *tp, record.start, 0, 0, None, None, record, None, 0, 0, tp, generation_id=generation
        )

    def on_scored(self, topic: str, batch: Batch) -> None:
        if topic in self._with_agent and self._with_agent[topic][0] is batch:
            del self._with_agent[topic]
            self._scored_one.set()

    async def wait_first(self, *coros: Any, timeout: Any = None) -> WaitResults:
        """Faust races each delivery against a rebalance, in four tasks. Ours never has to wait."""
        if len(coros) == 1 or not self.app.flow_control.is_active():
            return await super().wait_first(*coros, timeout=timeout)
        delivery, rebalance = coros
        rebalance.close()
        delivered = await delivery
        await asyncio.sleep(0)  # The agent goes before the next fetch.
        return WaitResults([delivery], [delivered], stopped=False)

    def highwater(self, tp: TP) -> int:
        return self._log_ends.get(tp, 0)

    async def perform_seek(self) -> None:
        """Called after each rebalance. The next fetch seeks by itself."""
        self._with_agent.clear()

    def verify_event_path(self, now: float, tp: TP) -> None:
        """Faust looks for commits, of which there are none. The heartbeats tell of a stall."""

    async def on_partitions_revoked(self, revoked: set[TP]) -> None:
        self.share_out(set())
        await super().on_partitions_revoked(revoked)

    async def on_partitions_assigned(self, assigned: set[TP], generation_id: int = 0) -> None:
        self.share_out(assigned)
        await super().on_partitions_assigned(assigned, generation_id)

    def share_out(self, assigned: set[TP]) -> None:
        for name, worker in self.workers.items():
            worker.partitions = frozenset(tp.partition for tp in assigned if tp.topic == name)

    async def _idle_workers(self) -> Sequence[Worker]:
        if len(self._with_agent) == len(self.workers):
            self._scored_one.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(FETCH_WAIT_S):
                    await self._scored_one.wait()
        now = time.monotonic()
        self._with_agent = {name: one for name, one in self._with_agent.items() if one[1] > now}
        return [worker for name, worker in self.workers.items() if name not in self._with_agent]
