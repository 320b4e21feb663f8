"""Kafka and Redis as anyone else's program would use them."""

import asyncio
import json

import redis
from aiokafka import AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from confluent_kafka import Producer

from roundcast.models.rules import Rules
from roundcast.models.scoring import score


def send(kafka, topic, values, key=None, partition=None):
    async def run():
        async with AIOKafkaProducer(bootstrap_servers=kafka.address) as producer:
            await asyncio.gather(
                *[await producer.send(topic, one, key, partition) for one in values]
            )

    asyncio.run(run())


def begin_transaction(kafka, topic, event):
    """Gives the feed, which has sent the event and then gone quiet."""
    feed = Producer({"bootstrap.servers": kafka.address, "transactional.id": topic, "log_level": 0})
    feed.init_transactions(60)
    feed.begin_transaction()
    feed.produce(topic, json.dumps(event), partition=0)
    assert feed.flush(60) == 0
    return feed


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


def folded(events, rules=None):
    """The same, by the plain fold."""
    views = score(events, rules or Rules())
    return {path: view for path, view in views.items() if path != "rejects"}
