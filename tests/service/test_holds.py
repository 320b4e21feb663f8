"""Whoever sends a hold is told whether it is in force."""

import pytest

import roundcast
from scripts.servers import Redis
from tests.harness import Serve, wait_until
from tests.service.freezing import frozen_agent
from tests.streams.feeds import as_lines, schedule


def hold(match_id, through_round=0, **fields):
    identity = {"season": "2026", "match_id": match_id}
    return {"type": "match_hold", **identity, "through_round": through_round} | fields


def in_force(answer):
    return {one["match_id"]: one["in_force"] for one in answer["holds"]}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def serve(tmp_path_factory, store):
    with Serve(tmp_path_factory.mktemp("holds"), "--redis", store.url) as server:
        yield server


def until_in_force(serve, event):
    """A busy machine may take longer than the server waits."""
    return wait_until(lambda: all(in_force(answer := serve.publish(event)).values()) and answer)


def test_only_a_reply_to_a_hold_speaks_of_holds(serve):
    assert serve.publish(schedule("1")) == {"accepted": 1, "warnings": []}
    holds = [{"season": "2026", "match_id": "1", "in_force": True}]
    assert until_in_force(serve, hold("1")) == {"accepted": 1, "warnings": [], "holds": holds}


def test_an_outranked_hold_is_not_in_force(serve):
    until_in_force(serve, hold("2", None, revision=5))
    answer = serve.publish(hold("2"))
    assert in_force(answer) == {"2": False}
    assert "higher revision" in answer["warnings"][-1]


def test_a_hold_that_no_agent_has_reached_is_not_in_force_by_any_door(serve):
    until_in_force(serve, hold("3"))
    with frozen_agent(serve):
        answer = serve.publish(hold("3"), hold("4"))
        command = serve.run("publish", "-", stdin=as_lines([hold("5")]))
        [called] = roundcast.publish(hold("6"), data=serve.data, redis=serve.redis_url)
    assert in_force(answer) == {"3": True, "4": False}
    for warning in (*answer["warnings"], command.stderr, called):
        assert "the hold is not in force yet" in warning
    wait_until(lambda: not roundcast.publish(hold("6"), data=serve.data, redis=serve.redis_url))


def test_with_redis_down_a_hold_is_taken_and_not_claimed(serve, store):
    store.kill()
    try:
        answer = serve.publish(hold("7"))
    finally:
        store.start()
    assert in_force(answer) == {"7": False}
    assert "may go on air" in answer["warnings"][0]
