"""Kafka and Redis as anyone else's program would use them."""

import asyncio
import json

import redis
from aiokafka import AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient

from roundcast.models.rules import Rules
from roundcast.models.scoring import score


def send(kafka, topic, values, key=None):
    async def run():
        async with AIOKafkaProducer(bootstrap_servers=kafka.address) as producer:
            await asyncio.gather(*[await producer.send(topic, value, key) for value in values])

    asyncio.run(run())


def administer(kafka, act):
    async def run():
        admin = AIOKafkaAdminClient(bootstrap_servers=kafka.address)
        await admin.start()
        try:
            return await act(admin)
        finally:
            await admin.close()

    return asyncio.run(run())


def views_in(url, namespace="roundcast"):
    """Every scoring view, by path."""
    with redis.Redis.from_url(url) as client:
        keys = [key.decode() for key in client.scan_iter(f"{namespace}:*", count=5000)]
        keys = [key for key in keys if key.split(":")[1] not in ("_", "status", "rejects")]
        paths = (key.partition(":")[2].replace(":", "/") for key in keys)
        return dict(zip(paths, map(json.loads, client.mget(keys)), strict=True))


def folded(events):
    """The same, by the plain fold."""
    views = score(events, Rules())
    return {path: view for path, view in views.items() if path != "rejects"}
