"""One contract for Redis and for the store in memory."""

import asyncio
import json
from contextlib import closing

import pytest

from roundcast.errors import Unavailable
from roundcast.streams.store import Conflict, Guard, Script, read_hash, scan
from roundcast.streams.store.memory import MemoryStore, MemoryViews
from roundcast.streams.store.redis import RedisServer, RedisStore, RedisViews
from tests.harness import wait_until


@pytest.fixture(params=["memory", "redis"])
def server(request):
    is_redis = request.param == "redis"
    return RedisServer(request.getfixturevalue("redis_server").url) if is_redis else None


@pytest.fixture
def store(server):
    with closing(RedisStore(server) if server else MemoryStore()) as store:
        yield store


async def anything(_ask, keys):
    return set(keys)


@pytest.fixture
async def views(server, store, namespace):
    views = RedisViews(server, f"{namespace}:status", anything) if server else MemoryViews(store)
    yield views
    await views.close()


def run_each(store, scripts):
    with store.pipeline() as send:
        for script in scripts:
            send(script)


def test_no_script_runs_after_one_that_failed(store, namespace):
    holds, fails = Guard(namespace, "absent", b""), Guard(namespace, "absent", b"1")
    guards = {"a": holds, "b": holds, "c": fails, "d": holds}
    with pytest.raises(Conflict):
        run_each(store, (Script([("HSET", namespace, n, "")], [guards[n]]) for n in guards))
    assert read_hash(store, namespace).keys() == {"a", "b"}


def test_a_script_that_cannot_be_made_leaves_no_reply_for_the_next_caller(store, namespace):
    def scripts():
        yield Script([("HSET", namespace, "a", "1")], [])
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        run_each(store, scripts())
    assert store.run([("HGET", namespace, "b")]) == [None]


def test_no_script_runs_after_one_that_redis_broke_off(redis_server, namespace):
    broken = Script([("HSET", namespace, "a", "1"), ("INCR", namespace)], [])
    with closing(RedisStore(RedisServer(redis_server.url))) as store:
        with pytest.raises(Unavailable, match="WRONGTYPE"):
            run_each(store, [broken, Script([("HSET", namespace, "b", "1")], [])])
        assert read_hash(store, namespace).keys() == {"a"}


def test_a_failed_guard_writes_nothing_and_is_named(store, namespace):
    store.run([("HSET", namespace, "version", "1")], [Guard(namespace, "version", b"")])
    stale = Guard(namespace, "version", b"0")
    with pytest.raises(Conflict) as conflict:
        store.run([("HSET", namespace, "x", "y")], [Guard(namespace, "absent", b""), stale])
    assert conflict.value.guard == stale
    assert read_hash(store, namespace) == {"version": b"1"}


def test_json_passes_through_untouched(store, namespace):
    view = '{"a":[],"b":0.30000000000000004,"c":"é \\u0000"}'.encode()
    assert store.run([("SHOW", namespace, view), ("GET", namespace)])[1] == view


def test_absent_values_keep_their_place_among_the_replies(store, namespace):
    replies = store.run([("GET", namespace), ("HMGET", namespace, "a", "b"), ("HLEN", namespace)])
    assert replies == [None, [None, None], 0]


def test_large_hashes_and_key_spaces_are_read_whole(store, namespace):
    store.run([("HSET", f"{namespace}:hash", number, number) for number in range(1200)])
    store.run([("SHOW", f"{namespace}:view:{number}", b"1") for number in range(1200)])
    assert len(read_hash(store, f"{namespace}:hash")) == 1200
    assert len({key for page in scan(store, f"{namespace}:view:") for key in page}) == 1200


def test_an_index_sorts_by_exact_score_and_then_by_member(store, namespace):
    scores = {"é": 0.1 + 0.2, "z": 0.1 + 0.2, "a": 0.3, "low": -1.0, "gone": 0.0}
    store.run([("ZADD", namespace, score, member) for member, score in scores.items()])
    store.run([("ZREM", namespace, "gone")])
    (found,) = store.run(
        [("ZRANGEBYSCORE", namespace, 0, float("inf"), "WITHSCORES", "LIMIT", 0, 9)]
    )
    assert [word.decode() for word in found[::2]] == ["a", "z", "é"]
    assert [float(word) for word in found[1::2]] == [0.3, 0.1 + 0.2, 0.1 + 0.2]


def test_a_listing_holds_one_entry_a_name_in_order(store, namespace):
    entries = [("a/10", b"1"), ("a/1", b'"x y"'), ("b", b"3"), ("a/10", b"2"), ("b", b"")]
    store.run([("ENLIST", f"{namespace}:l", name, entry) for name, entry in entries])

    shown = store.run([("LIST", f"{namespace}:l", namespace, "all"), ("GET", namespace)])[1]
    assert json.loads(shown) == {"count": 2, "all": ["x y", 2]}


def test_a_long_listing_rests_between_showings_and_then_catches_up(store, namespace):
    def enlist(*numbers):
        return [("ENLIST", f"{namespace}:l", f"{number:04}", b"1") for number in numbers]

    def count_after(commands):
        show = [("LIST", f"{namespace}:l", namespace, "all"), ("GET", namespace)]
        return json.loads(store.run([*commands, *show])[-1])["count"]

    assert [count_after(enlist(number)) for number in range(3)] == [1, 2, 3]
    # In one script, so that no time passes between the two.
    many = [*enlist(*range(5000)), ("LIST", f"{namespace}:l", namespace, "all")]
    assert count_after([*many, *enlist(5000)]) == 5000
    wait_until(lambda: count_after([]) == 5001)


async def test_a_watcher_gets_the_view_then_each_change_and_no_repeat(store, views, namespace):
    seen = asyncio.Queue()
    store.run([("SHOW", namespace, b"1")])
    stop = views.watch(namespace, seen.put_nowait)
    async with asyncio.timeout(30):
        assert await seen.get() == b"1"
        store.run([("SHOW", namespace, b"1"), ("SHOW", namespace, b"2")])
        assert await seen.get() == b"2"
        assert await views.get(namespace) == b"2"
        store.run([("SHOW", namespace, b"")])
        assert await seen.get() == b"null"
        assert await views.get(namespace) is None
    stop()


async def test_a_change_is_withheld_from_watchers_until_it_is_known_to_be_fresh(
    redis_server, namespace
):
    """As when a message from a deposed primary leads to a read of its successor."""
    fresh, refused, seen = {namespace}, asyncio.Event(), asyncio.Queue()

    async def check_fresh(_ask, keys):
        if not fresh:
            refused.set()
        return fresh & set(keys)

    server = RedisServer(redis_server.url)
    with closing(RedisStore(server)) as store:
        views = RedisViews(server, f"{namespace}:status", check_fresh)
        store.run([("SHOW", namespace, b"8")])
        views.watch(namespace, seen.put_nowait)
        async with asyncio.timeout(30):
            assert await seen.get() == b"8"
            fresh.clear()
            store.run([("SHOW", namespace, b"0")])
            await refused.wait()
            store.run([("SHOW", namespace, b"9")])
            fresh.add(namespace)
            assert await seen.get() == b"9"
        await views.close()
