import json
import os
import signal
from dataclasses import replace

import pytest
import redis

from roundcast.models.core.topics import Topic
from roundcast.streams.health import sender
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.health.verdict import HealthState, Heartbeats
from roundcast.streams.scoring import Counters
from roundcast.streams.store import Keys
from roundcast.streams.store.memory import MemoryStore
from scripts.servers import Kafka, Redis
from tests.harness import Serve, wait_until
from tests.streams.feeds import result, schedule

WELL = Heartbeat(Topic.ROUNDS, "host", 1, 10_000, [0, 1], 2, False, 0, None, Counters())


@pytest.mark.parametrize(
    ("heartbeats", "state"),
    [
        ([{}], HealthState.CAUGHT_UP),
        ([{"partitions": [0]}, {"partitions": [1], "behind": True}], HealthState.BEHIND),
        ([{"partitions": [0]}, {"partitions": [1], "at_ms": 0}], HealthState.STALLED),
        ([{"behind": True, "stuck_s": 11}], HealthState.STALLED),
        ([{"fault": "refused"}], HealthState.STALLED),
        ([], HealthState.STALLED),
    ],
)
def test_a_topic_is_well_only_while_every_partition_moves(heartbeats, state):
    heartbeats = Heartbeats(
        10_000, {n: replace(WELL, **one) for n, one in enumerate(heartbeats)}, frozenset()
    )
    assert heartbeats.state_of(Topic.ROUNDS)[0] is state


def test_healthz_tells_a_stalled_worker_from_a_server_that_is_down(tmp_path):
    def becomes(state):
        wait_until(lambda: serve.health()["state"] == state, explain=serve.health)
        assert serve.request("/healthz")[0] == (200 if state == "caught_up" else 503)

    with (
        Kafka(tmp_path / "kafka") as kafka,
        Redis(tmp_path / "redis") as store,
        Serve(tmp_path, "--kafka", kafka.address, "--redis", store.url) as serve,
    ):
        with redis.Redis.from_url(store.url) as client:
            pids = [
                json.loads(heartbeat)["pid"] for heartbeat in client.hvals("roundcast:_:workers")
            ]
        try:
            for pid in pids:
                os.kill(pid, signal.SIGSTOP)
            becomes("stalled")
            wait_until(lambda: serve.view("status") is None)
        finally:
            for pid in pids:
                os.kill(pid, signal.SIGCONT)

        store.stop()
        becomes("redis_down")
        serve.publish(schedule(), result(1))
        store.start()
        serve.wait_for("seasons/2026/matches/6", lambda match: match["home_score"] == 1)
        becomes("caught_up")

        kafka.kill()
        becomes("log_down")
        assert serve.request("/v1/events", json.dumps(result(2)).encode())[0] == 503
        assert serve.view("seasons/2026/matches/6")["home_score"] == 1
    assert serve.process.returncode == 0


@pytest.mark.parametrize(("topic", "writes"), [(Topic.ROUNDS, True), (Topic.BOUTS, False)])
def test_only_an_agent_of_the_rounds_says_that_they_are_live(monkeypatch, topic, writes):
    store, keys = MemoryStore(), Keys("roundcast")
    known = Heartbeats(10_000, {"another": WELL}, frozenset())
    monkeypatch.setattr(sender, "read_heartbeats", lambda *_: known)
    monkeypatch.setattr(sender.HeartbeatSender, "_heartbeat", lambda *_: replace(WELL, topic=topic))
    sender.HeartbeatSender(store, keys, worker=None).beat()
    assert store.run([("EXISTS", keys.view("status"))]) == [writes]
