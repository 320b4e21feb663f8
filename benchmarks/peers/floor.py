"""The floor: bare aiokafka that validates each event and, when live, writes and publishes a key."""

import asyncio
import gc

import redis
from aiokafka import AIOKafkaConsumer

from benchmarks.peers.contest import ARGUMENTS, GC_THRESHOLD, Stopwatch, match_key
from roundcast.models.codec import parse_event


async def main():
    client, stopwatch = redis.Redis.from_url(ARGUMENTS.redis), Stopwatch()
    async with AIOKafkaConsumer(
        ARGUMENTS.topic, bootstrap_servers=ARGUMENTS.kafka, auto_offset_reset="earliest"
    ) as consumer:
        while True:
            for records in (await consumer.getmany(timeout_ms=1000)).values():
                stopwatch.start()
                for record in records:
                    event = parse_event(record.value)
                    if not ARGUMENTS.events:
                        key, pipeline = match_key(event), client.pipeline(transaction=False)
                        pipeline.set(key, record.value).publish(key, record.value).execute()
                stopwatch.count(len(records))


gc.set_threshold(GC_THRESHOLD)
asyncio.run(main())
