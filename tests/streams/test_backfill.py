"""A large request reaches Kafka a window at a time, and all of it whatever the agents do."""

import asyncio
from contextlib import closing

import pytest

from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.settings import Settings
from roundcast.simulation.season import simulate_season
from roundcast.streams import wiring
from roundcast.streams.admin import append_paced, backfill
from roundcast.streams.log import read_through
from roundcast.streams.scoring import Scorer
from roundcast.streams.store import Keys
from scripts.servers import free_port

SEASON = simulate_season(1)


class Rig:
    def __init__(self, log, store, namespace):
        self.log, self.store, self.keys = log, store, Keys(namespace)
        self.topic = Topic.ROUNDS.within(namespace)
        self.scorer = Scorer(store, self.keys, Topic.ROUNDS, Rules())

    async def publish(self):
        await append_paced(self.log, self.store, self.keys, SEASON)

    async def logged(self):
        batches = read_through(self.log, await self.log.inspect(self.topic))
        return [record.value async for batch in batches for record in batch.records]


@pytest.fixture
async def rig(kafka, redis_server, namespace):
    settings = Settings(namespace, kafka=kafka.address, redis=redis_server.url)
    log = wiring.open_log(settings)
    with closing(wiring.open_store(settings)) as store:
        rig = Rig(log, store, namespace)
        await log.prepare(rig.topic)
        rig.scorer.refresh()
        yield rig
    await log.close()


async def test_on_kafka_no_more_than_a_window_waits_for_the_agents(rig, monkeypatch):
    monkeypatch.setattr(backfill, "PATIENCE_S", 300)
    monkeypatch.setattr(backfill, "LONGEST_S", 300)
    publishing, lags = asyncio.create_task(rig.publish()), []
    async with rig.log.reader(rig.topic) as reader:
        while sum(rig.scorer.position.cursors.values()) < len(SEASON):
            for batch in await reader.fetch(rig.scorer.position.cursors, timeout_s=1):
                lags.append((await rig.log.inspect(rig.topic)).lag(rig.scorer.position.cursors))
                rig.scorer.apply(batch)
    await publishing
    assert len(SEASON) > 5 * backfill.WINDOW_EVENTS
    assert max(lags) == backfill.WINDOW_EVENTS
    assert await rig.logged() == list(map(dump_event, SEASON))


@pytest.mark.parametrize("down", ["agents", "redis"])
async def test_kafka_takes_all_of_it_once_with_the_rest_of_the_service_down(rig, down):
    if down == "redis":
        rig.store = wiring.open_store(Settings(redis=f"redis://127.0.0.1:{free_port()}"))
    await rig.publish()
    assert await rig.logged() == list(map(dump_event, SEASON))
