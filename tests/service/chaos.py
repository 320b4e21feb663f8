"""Real Kafka, Redis and workers, with a feed and a subscriber running while things are broken."""

import asyncio
import json
import os
import signal
import threading
import time
from contextlib import ExitStack, closing, suppress

import redis
from aiokafka.admin import NewPartitions

from roundcast.errors import Unavailable
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.health import read_heartbeats
from roundcast.streams.log import append_events
from roundcast.streams.store import Keys
from scripts.servers import Kafka, Redis
from tests.harness import Process, roundcast, wait_until
from tests.service.plain_clients import administer
from tests.streams.feeds import as_events, bout, result, schedule

SEASONS = [f"league-{number}" for number in range(12)]
ROUNDS = 24
TOPIC = "roundcast.round-results"


class Feed(threading.Thread):
    """Sends a round for each season in turn, and again until the log has acknowledged it."""

    def __init__(self, settings):
        super().__init__(daemon=True)
        self.settings = settings
        self.turns = 0
        self.events = 0
        self.reconnect = threading.Event()
        self.finish = threading.Event()

    def run(self):
        asyncio.run(self._feed())

    async def _feed(self):
        log = wiring.open_log(self.settings)
        while not self.finish.is_set():
            if self.reconnect.is_set():  # To learn of new partitions at once.
                self.reconnect.clear()
                await log.close()
            events = as_events(*self._turn())
            with suppress(Unavailable):
                await append_events(log, self.settings.namespace, events)
                self.turns += 1
                self.events += len(events)
            await asyncio.sleep(0.25)
        await log.close()

    def _turn(self):
        match, fought = divmod(self.turns, ROUNDS)
        for season in SEASONS:
            if not fought:
                yield schedule(str(match), season)
            fighters = {f"{side}_fighter": f"{side} {self.turns % 60}" for side in ("home", "away")}
            yield result(fought + 1, fought % 2, 1 - fought % 2, str(match), season, **fighters)
        yield bout(f"{self.turns:06}", f"R{self.turns % 7}", f"B{self.turns % 5}", order=self.turns)


class Subscriber(threading.Thread):
    """An overlay on every match. The feed corrects nothing, so no timeline may ever shrink."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.client = redis.Redis.from_url(url)
        self.rounds = {}
        self.turns = dict.fromkeys(SEASONS, 0)
        self.went_backwards = []
        self.finish = threading.Event()

    def run(self):
        while not self.finish.is_set():
            with suppress(redis.RedisError, OSError), closing(self.client.pubsub()) as subscription:
                subscription.psubscribe("roundcast:seasons:*:matches:*")
                while not self.finish.is_set():
                    if message := subscription.get_message(True, timeout=0.1):
                        self._see(message["channel"], json.loads(message["data"]))
            time.sleep(0.02)

    def _see(self, key, view):
        rounds = {row["round"] for row in view["timeline"]} if view else set()
        if not rounds >= self.rounds.get(key, set()):
            self.went_backwards.append((key, self.rounds[key], rounds))
        self.rounds[key] = rounds
        if rounds:
            turns = int(view["match_id"]) * ROUNDS + max(rounds)
            self.turns[view["season"]] = max(turns, self.turns[view["season"]])


class Rig(ExitStack):
    """Each fault returns once whatever it broke is there to be recovered."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.workers = []
        self.partitions = 6

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        self.kafka = self.enter_context(Kafka(self.folder / "kafka"))
        self.redis = self.enter_context(Redis(self.folder / "redis"))
        self.client = self.enter_context(redis.Redis.from_url(self.redis.url))
        self.servers = ["--kafka", self.kafka.address, "--redis", self.redis.url]
        self.settings = Settings(kafka=self.kafka.address, redis=self.redis.url)
        self.callback(lambda: [worker.stop() for worker in self.workers])
        self.feed, self.subscriber = Feed(self.settings), Subscriber(self.redis.url)
        for thread in (self.subscriber, self.feed):
            thread.start()
            self.callback(thread.join)
            self.callback(thread.finish.set)
        self.keep_two_workers()

    def keep_two_workers(self):
        while len(self.workers) > 2:
            self.workers.pop(0).stop()
        while len(self.workers) < 2:
            self._start_worker()
        self._wait_for_sharing(self.workers)

    def recover(self):
        """Seconds until a round that was sent from now on has been on air in every season."""
        started, turn = time.monotonic(), self.feed.turns + 1
        wait_until(lambda: min(self.subscriber.turns.values()) >= turn, explain=self.outputs)
        return time.monotonic() - started

    def verify(self):
        return roundcast("verify", *self.servers)

    def count_rounds(self):
        """Stop the feed. How many acknowledged rounds are lost, and how many count twice."""
        self.feed.finish.set()
        self.feed.join()
        wait_until(lambda: min(self.subscriber.turns.values()) >= self.feed.turns)
        lost = doubled = 0
        for season in SEASONS:
            for match, first in enumerate(range(0, self.feed.turns, ROUNDS)):
                view = json.loads(self.client.get(f"roundcast:seasons:{season}:matches:{match}"))
                sent = set(range(1, min(ROUNDS, self.feed.turns - first) + 1))
                shown = {row["round"] for row in view["timeline"]}
                lost += len(sent - shown)
                doubled += view["home_score"] + view["away_score"] - len(shown)
        return lost, doubled

    def outputs(self):
        return "\n".join(worker.output for worker in self.workers)

    def kill_a_worker(self):
        self.workers.pop(0).kill()

    def freeze_a_worker(self):
        frozen, *others = self.workers
        os.kill(frozen.process.pid, signal.SIGSTOP)
        try:
            self._wait_for_sharing(others)
            self.recover()
        finally:
            os.kill(frozen.process.pid, signal.SIGCONT)
        self._wait_for_sharing(self.workers)

    def add_a_worker(self):
        self._start_worker()
        self._wait_for_sharing(self.workers)

    def restart_the_broker(self):
        self.kafka.kill()
        self.kafka.start()

    def restart_redis_empty(self):
        self.redis.kill()
        (self.redis.folder / "dump.rdb").unlink(missing_ok=True)
        self.redis.start()

    def restore_an_old_snapshot(self):
        self.client.save()
        for _ in range(3):
            self.recover()
        self.redis.kill()
        self.redis.start()

    def refuse_writes(self):
        refusals = self.outputs().count("maxmemory")
        self.client.config_set("maxmemory", 1)
        wait_until(lambda: self.outputs().count("maxmemory") > refusals, explain=self.outputs)
        self.client.config_set("maxmemory", 0)

    def add_partitions(self):
        async def add(admin):
            await admin.create_partitions({TOPIC: NewPartitions(self.partitions)})
            while len((await admin.describe_topics([TOPIC]))[0]["partitions"]) < self.partitions:
                await asyncio.sleep(0.02)

        self.partitions += 1
        administer(self.kafka, add)
        self.feed.reconnect.set()

    def rebuild(self):
        done = roundcast("rebuild", *self.servers)
        assert done.returncode == 0, done.stderr

    FAULTS = (
        kill_a_worker,
        freeze_a_worker,
        add_a_worker,
        restart_the_broker,
        restart_redis_empty,
        restore_an_old_snapshot,
        refuse_writes,
        add_partitions,
        rebuild,
    )

    def _start_worker(self):
        self.workers.append(Process(self.folder, "worker", *self.servers))
        self.workers[-1].start()

    def _wait_for_sharing(self, workers):
        pids = {worker.process.pid for worker in workers}

        def share_every_partition():
            reports = read_heartbeats(store, Keys("roundcast")).fresh()
            shares = [one.partitions for one in reports if one.pid in pids and one.partitions]
            every = sorted(partition for share in shares for partition in share)
            return len(shares) == len(pids) and every == list(range(self.partitions))

        with closing(wiring.open_store(self.settings)) as store:
            wait_until(share_every_partition, explain=self.outputs)
