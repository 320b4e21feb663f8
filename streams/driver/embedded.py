"""The embedded log as a Faust broker. Each topic has one partition, and no group to share it."""

import json
from collections.abc import Iterable, Mapping
from contextlib import AsyncExitStack
from typing import Any, NoReturn

from faust.transport.consumer import Consumer
from faust.types import TP, ConsumerMessage

from roundcast.errors import RoundcastError
from roundcast.streams.driver.batches import TURN_S, BatchConsumer
from roundcast.streams.log import Batch, Log, Offsets, Reader, Record
from roundcast.streams.scoring import Worker

LOG_APPEND_TIME = 1


class _EmbeddedConsumer(Consumer):
    def __init__(self, *arguments: Any, log: Log, **options: Any) -> None:
        self._log = log
        self._assigned: set[TP] = set()
        self._readers: dict[str, Reader] = {}
        self._open_readers = AsyncExitStack()
        super().__init__(*arguments, **options)

    async def subscribe(self, topics: Iterable[str]) -> None:
        self._assigned = {TP(topic, 0) for topic in topics}
        self.app.on_rebalance_start()
        # Later, as Faust's handler waits for this call to return.
        self.add_future(self.on_partitions_assigned(self._assigned))

    def assignment(self) -> set[TP]:
        return self._assigned

    async def on_stop(self) -> None:
        await super().on_stop()
        await self._open_readers.aclose()

    async def _read(self, topic: str, cursors: Offsets, timeout_s: float) -> list[Batch]:
        try:
            if topic not in self._readers:
                reader = self._log.reader(topic)
                self._readers[topic] = await self._open_readers.enter_async_context(reader)
            return await self._readers[topic].fetch(cursors, timeout_s)
        except RoundcastError:
            self._readers.clear()
            await self._open_readers.aclose()
            raise

    def _needs_kafka(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise NotImplementedError("Faust's tables and topics of its own need Kafka")

    # The rest of Faust's contract, which agents on our two topics never call.
    create_topic = earliest_offsets = highwaters = key_partition = _needs_kafka
    position = seek_wait = topic_partitions = _new_topicpartition = _seek = _needs_kafka


class EmbeddedBatchConsumer(BatchConsumer, _EmbeddedConsumer):
    """For the scoring agents."""

    async def fetch_batches(self, worker: Worker, timeout_s: float) -> list[Batch]:
        return await self._read(worker.topic, worker.cursors, timeout_s)

    _commit = seek_to_committed = _EmbeddedConsumer._needs_kafka


class EmbeddedEventConsumer(_EmbeddedConsumer):
    """For users' agents: a record a message, with the offsets committed to Faust's folder."""

    async def seek_to_committed(self) -> dict[TP, int]:
        self._file = self.app.conf.appdir / "offsets.json"
        self._identity = (await self._log.inspect("")).identity
        stored = json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._committed: dict[str, int] = stored.get(self._identity, {})
        self._offsets: dict[TP, int] = {
            tp: self._committed.get(tp.topic, 0) for tp in self._assigned
        }
        return dict(self._offsets)

    async def _commit(self, offsets: Mapping[TP, int]) -> bool:
        self._committed |= {tp.topic: offset for tp, offset in offsets.items()}
        partial = self._file.with_suffix(".partial")
        partial.write_text(json.dumps({self._identity: self._committed}))
        partial.replace(self._file)
        return True

    async def _getmany(
        self, active_partitions: set[TP] | None, timeout: float
    ) -> dict[TP, list[Record]]:
        fetched = {}
        for tp in list(active_partitions or ()):
            for batch in await self._read(tp.topic, {0: self._offsets[tp]}, TURN_S):
                fetched[tp] = list(batch.records)
        return fetched

    def _to_message(self, tp: TP, record: Any) -> ConsumerMessage:
        appended_ms, _, offset, value = record
        self._offsets[tp] = offset + 1
        at = appended_ms / 1000
        return ConsumerMessage(
            *tp, offset, at, LOG_APPEND_TIME, None, None, value, None, generation_id=0
        )

    def highwater(self, tp: TP) -> int:
        return self._offsets[tp]
