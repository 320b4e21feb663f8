"""The log on Apache Kafka."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from roundcast.streams.log.contract import Message, Reader, Watermarks
from roundcast.streams.log.kafka import topics
from roundcast.streams.log.kafka.clients import Admin, Producer
from roundcast.streams.log.kafka.cluster import REQUEST_TIMEOUT_S, Cluster
from roundcast.streams.log.kafka.reader import KafkaReader, new_consumer

# A live round shares the producer with an import, and waits for at most one window.
SEND_WINDOW = 250
SEND_TIMEOUT_S = 10
STOP_TIMEOUT_S = 2


class KafkaLog:
    """Connects on first use. A client that has failed is replaced, as it may stay broken."""

    def __init__(self, cluster: Cluster, partitions: int, replicas: int | None) -> None:
        self._cluster = cluster
        self._partitions = partitions
        self._replicas = replicas
        self._prepared: set[str] = set()
        self._admin = _Client(cluster, lambda: Admin(cluster))
        self._producer = _Client(cluster, lambda: Producer(cluster, self._prepared))

    async def prepare(self, topic: str) -> None:
        async with self._admin.use() as admin:
            await topics.create_if_missing(admin, topic, self._partitions, self._replicas)
        (await self.inspect(topic)).require_fit()
        self._prepared.add(topic)

    async def append(self, messages: Sequence[Message]) -> None:
        for topic in {message.topic for message in messages} - self._prepared:
            await self.prepare(topic)
        async with self._producer.use() as producer:
            for start in range(0, len(messages), SEND_WINDOW):
                # An idempotent producer retries for ever, and the caller needs an answer.
                async with asyncio.timeout(SEND_TIMEOUT_S):
                    await producer.deliver(messages[start : start + SEND_WINDOW])

    async def inspect(self, topic: str) -> Watermarks:
        async with self._admin.use() as admin, asyncio.timeout(REQUEST_TIMEOUT_S):
            return await topics.measure(admin, topic)

    @asynccontextmanager
    async def reader(self, topic: str) -> AsyncIterator[Reader]:
        consumer = new_consumer(self._cluster)
        reader = KafkaReader(self._cluster, consumer)
        try:
            async with self._cluster.explained():
                consumer.subscribe([topic], listener=reader)
                await consumer.start()
            yield reader
        finally:
            await abandon(consumer.stop)

    async def close(self) -> None:
        await self._producer.discard()
        await self._admin.discard()


class _Client:
    """An aiokafka client that starts when it is needed, and is dropped when it fails."""

    def __init__(self, cluster: Cluster, make: Callable[[], Any]) -> None:
        self._cluster = cluster
        self._make = make
        self._client: Any = None
        self._starting = asyncio.Lock()

    @asynccontextmanager
    async def use(self) -> AsyncIterator[Any]:
        client = None
        try:
            async with self._cluster.explained():
                client = await self._started()
                yield client
        except Exception:
            if client is self._client:
                await self.discard()
            raise

    async def discard(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            await abandon(client.close)

    async def _started(self) -> Any:
        if self._client is None:
            async with asyncio.timeout(SEND_TIMEOUT_S), self._starting:
                if self._client is None:
                    client = self._make()
                    try:
                        await client.start()
                    except BaseException:
                        await abandon(client.close)
                        raise
                    self._client = client
        return self._client


async def abandon(stop: Callable[[], Awaitable[None]]) -> None:
    """Stopping waits for the broker, which may be gone. Then let it go on without us."""
    await asyncio.wait([asyncio.gather(stop(), return_exceptions=True)], timeout=STOP_TIMEOUT_S)
