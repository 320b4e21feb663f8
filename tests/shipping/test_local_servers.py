"""The servers that other tests crash and restart must do as they say."""

import os

import pytest
import redis

from scripts.run_demo import wants_local_kafka
from scripts.servers import Redis


def test_redis_keeps_its_data_through_a_stop_and_loses_the_latest_to_a_kill(tmp_path):
    with Redis(tmp_path) as server, redis.Redis.from_url(server.url) as client:
        client.set("score", 1)
        server.stop()
        server.start()
        client.incr("score")
        assert client.get("score") == b"2"
        server.kill()
        server.start()
        assert client.get("score") == b"1"
        pid = server.pid
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_server_that_cannot_start_says_why(tmp_path):
    with pytest.raises(RuntimeError, match="no-such-setting"):
        Redis(tmp_path, {"no-such-setting": 1}).start()


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ("--kafka", True),
        ("--kafka --port 0", True),
        ("--port 0 --kafka", True),
        ("--kafka 127.0.0.1:9092", False),
        ("--port 0", False),
    ],
)
def test_the_demo_starts_kafka_only_when_given_no_address(arguments, wanted):
    assert wants_local_kafka(arguments.split()) is wanted
