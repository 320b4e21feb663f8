"""Reads a Kafka topic from the caller's cursors. Kafka's own committed offsets are never used."""

from collections.abc import Iterable
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition

from roundcast.streams.kafka_client import Cluster
from roundcast.streams.log import Batch, Offsets, Record

# The least that a broker allows by default. A killed worker's partitions move after this long.
SESSION_TIMEOUT_MS = 6000
# About 1,500 rounds: the most that a live round on another partition has to wait behind.
FETCH_BYTES = 256 * 1024


class KafkaReader(ConsumerRebalanceListener):  # type: ignore[misc]
    def __init__(self, cluster: Cluster, topic: str, *, shared: bool) -> None:
        self._cluster = cluster
        self._topic = topic
        self._cursors: Offsets = {}
        self._positions: dict[int, int] = {}
        self._consumer = AIOKafkaConsumer(
            **cluster.options(),
            group_id=f"{topic}.agents" if shared else None,
            enable_auto_commit=False,
            auto_offset_reset="none",
            isolation_level="read_committed",
            max_partition_fetch_bytes=FETCH_BYTES,
            session_timeout_ms=SESSION_TIMEOUT_MS,
            heartbeat_interval_ms=500,
            metadata_max_age_ms=3000,  # So that added partitions are soon read.
        )

    @property
    def partitions(self) -> frozenset[int]:
        return frozenset(self._positions)

    async def start(self) -> None:
        self._consumer.subscribe([self._topic], listener=self)
        await self._consumer.start()

    async def stop(self) -> None:
        await self._consumer.stop()

    async def fetch(self, cursors: Offsets, timeout_s: float) -> list[Batch]:
        self._cursors = cursors
        with self._cluster.explained():
            self._seek(self._consumer.assignment())
            fetched = await self._consumer.getmany(timeout_ms=timeout_s * 1000)
            batches = []
            for assigned in self._consumer.assignment():
                if batch := await self._batch(assigned, fetched.get(assigned, ())):
                    batches.append(batch)
            return batches

    def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        self._positions = {}

    def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self._positions = {}
        self._seek(assigned)

    def _seek(self, assignment: Iterable[TopicPartition]) -> None:
        for assigned in assignment:
            cursor = self._cursors.get(assigned.partition, 0)
            if self._positions.get(assigned.partition) != cursor:
                self._consumer.seek(assigned, cursor)
                self._positions[assigned.partition] = cursor

    async def _batch(self, assigned: TopicPartition, fetched: Iterable[Any]) -> Batch | None:
        partition = assigned.partition
        if partition not in self._positions:
            return None
        # The position also moves with no records, past transaction markers and aborted events.
        start, end = self._positions[partition], await self._consumer.position(assigned)
        if end == start:
            return None
        self._positions[partition] = end
        records = [Record(one.timestamp, partition, one.offset, one.value) for one in fetched]
        log_end = self._consumer.last_stable_offset(assigned) or end
        return Batch(partition, start, end, log_end, records)
