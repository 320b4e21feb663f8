"""Ways to break a rig. Each returns once whatever it broke is there to be recovered."""

import asyncio
import os
import signal
from contextlib import contextmanager, suppress

import redis
from aiokafka.admin import NewPartitions

from roundcast import client
from roundcast.errors import Unavailable
from roundcast.streams.log import Message
from tests.chaos.feed import SEASONS, TOPIC
from tests.harness import roundcast, wait_until
from tests.service.plain_clients import administer, begin_transaction
from tests.streams.feeds import result

# About six seconds of the feed: longer than anything wrong may be called live.
LONG_TURNS = 15


def kill_a_worker(rig):
    rig.workers.pop(0).kill()


def kill_every_worker(rig):
    while rig.workers:
        kill_a_worker(rig)
    _let_the_feed_run(rig)
    rig.keep_two_workers()


def freeze_a_worker(rig):
    frozen, *others = rig.workers
    with _frozen(frozen.process.pid):
        rig.wait_for_sharing(others)
        rig.recover()
    rig.wait_for_sharing(rig.workers)


def add_a_worker(rig):
    rig.start_worker()
    rig.wait_for_sharing(rig.workers)


def add_a_worker_without_its_table(rig):
    refused = roundcast("worker", "--topic", "round-results", *rig.servers, cwd=rig.folder)
    assert "lacks table" in refused.stderr, refused.stderr


def kill_the_web_server(rig):
    rig.web.kill()
    rig.web.start()


def kill_a_broker(rig):
    rig.brokers.append(broker := rig.brokers.pop(0))
    broker.kill()
    broker.start()


def freeze_a_broker(rig):
    rig.brokers.append(broker := rig.brokers.pop(0))
    with _frozen(broker.pid):
        rig.recover()


def add_partitions(rig):
    async def add(admin):
        await admin.create_partitions({TOPIC: NewPartitions(rig.partitions)})
        while len((await admin.describe_topics([TOPIC]))[0]["partitions"]) < rig.partitions:
            await asyncio.sleep(0.02)

    rig.partitions += 1
    administer(rig.kafka, add)
    rig.feed.reconnect.set()


def leave_a_transaction_open(rig):
    feed = begin_transaction(rig.kafka, TOPIC, result(1, 99, 0, "0", SEASONS[0]))
    _let_the_feed_run(rig)
    feed.abort_transaction()


def send_rubbish(rig):
    rubbish = [Message(TOPIC, b"%d" % number, b"{") for number in range(300)]
    with suppress(Unavailable):
        client.with_log(rig.settings, lambda log: log.append(rubbish))


def flush_redis(rig):
    rig.ask_redis("FLUSHALL")


def restart_redis_empty(rig):
    primary = rig.primary
    primary.kill()
    (primary.folder / "dump.rdb").unlink(missing_ok=True)
    primary.start()


def restore_an_old_snapshot(rig):
    primary = rig.primary
    wait_until(lambda: _tries(rig, "SAVE"))
    for _ in range(3):
        rig.recover()
    primary.kill()
    primary.start()


def refuse_writes(rig):
    refusals = rig.outputs().count("maxmemory")
    with _memory_limit(rig, 1):
        wait_until(lambda: rig.outputs().count("maxmemory") > refusals, explain=rig.outputs)


def fill_redis(rig):
    """At its very limit, Redis takes some writes and refuses others."""
    with _memory_limit(rig, rig.ask_redis("INFO", "memory")["used_memory"]):
        _let_the_feed_run(rig)


def drop_redis_connections(rig):
    for kind in ("pubsub", "normal"):
        rig.ask_redis("CLIENT", "KILL", "TYPE", kind)


def kill_the_redis_primary(rig):
    rig.redis.fail_over()


def demote_the_redis_primary(rig):
    rig.redis.switch_over()


def rebuild(rig):
    done = roundcast("rebuild", *rig.options)
    assert done.returncode == 0, done.stderr


ON_ANY_RIG = (
    kill_a_worker,
    freeze_a_worker,
    add_a_worker,
    kill_the_web_server,
    kill_a_broker,
    add_partitions,
    send_rubbish,
    flush_redis,
    restart_redis_empty,
    restore_an_old_snapshot,
    refuse_writes,
    drop_redis_connections,
    rebuild,
)
SLOW_OR_REPLICATED = (
    kill_every_worker,
    add_a_worker_without_its_table,
    freeze_a_broker,
    leave_a_transaction_open,
    fill_redis,
    kill_the_redis_primary,
    demote_the_redis_primary,
)


def _let_the_feed_run(rig):
    turn = rig.feed.turns + LONG_TURNS
    wait_until(lambda: rig.feed.turns >= turn)


def _tries(rig, *command):
    with suppress(redis.ResponseError):  # It may be saving for its replica.
        return rig.ask_redis(*command)
    return False


@contextmanager
def _frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@contextmanager
def _memory_limit(rig, limit):
    with redis.Redis.from_url(rig.primary.url) as primary:
        primary.config_set("maxmemory", limit)
        try:
            yield
        finally:
            primary.config_set("maxmemory", 0)
