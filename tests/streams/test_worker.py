"""Workers that share a topic on real Kafka."""

import asyncio
from contextlib import aclosing, closing

from roundcast import wiring
from roundcast.errors import Unavailable
from roundcast.running.process import alongside
from roundcast.running.workers import start_worker
from roundcast.settings import Settings
from roundcast.streams.topics import Topic
from tests.harness import wait_until

PARTITIONS = 4


def unreachable(*_arguments):
    raise Unavailable("no route to Redis")


async def work(worker):
    async with aclosing(worker.fetches()) as fetches:
        async for batches in fetches:
            await worker.handle(batches)


async def test_a_worker_cut_off_from_redis_leaves_its_partitions_until_it_can_write(
    kafka, redis_server, namespace, tmp_path, monkeypatch
):
    async def shares_become(*counts):
        def shares():
            return len(cut_off.partitions), len(other.partitions)

        await asyncio.to_thread(wait_until, lambda: shares() == counts, explain=shares)

    monkeypatch.setattr("roundcast.streams.worker.STAND_DOWN_AFTER_S", 0.5)
    settings = Settings(namespace, tmp_path, kafka.address, redis_server.url, partitions=PARTITIONS)
    log = wiring.open_log(settings)
    with closing(wiring.open_store(settings)) as one, closing(wiring.open_store(settings)) as two:
        cut_off = await start_worker(settings, log, one, Topic.ROUNDS)
        other = await start_worker(settings, log, two, Topic.ROUNDS)
        async with alongside(work(cut_off)), alongside(work(other)):
            await shares_become(2, 2)
            with monkeypatch.context() as outage:
                outage.setattr(one, "run", unreachable)
                await shares_become(0, PARTITIONS)
            await shares_become(2, 2)
    await log.close()
