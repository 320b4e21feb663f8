"""A textbook Faust agent: one event at a time, with a Redis read, write and publish."""

import asyncio
import tempfile

import faust
import orjson
import redis.asyncio

from benchmarks.peers.contest import ARGUMENTS, Stopwatch, absorb, match_key, view_of
from roundcast.models.codec import parse_event


async def main(folder):
    app = faust.App(
        ARGUMENTS.namespace,
        broker=f"kafka://{ARGUMENTS.kafka}",
        datadir=folder,
        web_enabled=False,
        topic_disable_leader=True,
        stream_recovery_delay=0,
    )
    client, stopwatch = redis.asyncio.Redis.from_url(ARGUMENTS.redis), Stopwatch()

    @app.agent(app.topic(ARGUMENTS.topic, key_serializer="raw", value_serializer="raw"))
    async def score(records):
        async for raw in records:
            stopwatch.start()
            event = parse_event(raw)
            key = match_key(event)
            facts = orjson.loads(await client.get(f"facts:{key}") or "{}")
            absorb(facts, event, raw)
            view = view_of(facts)
            await client.mset({f"facts:{key}": orjson.dumps(facts), key: view})
            await client.publish(key, view)
            stopwatch.count(1)

    await app.start()
    await asyncio.Future()


with tempfile.TemporaryDirectory() as scratch:
    asyncio.run(main(scratch))
