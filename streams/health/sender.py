"""Writes an agent's heartbeat, and the `status` view that tells readers the service is alive."""

import asyncio
import os
import socket
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import orjson

from roundcast.errors import RoundcastError
from roundcast.models.core.topics import Topic
from roundcast.models.service_views import STATUS_FIELDS
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.health.verdict import HealthState, Heartbeats, read_heartbeats
from roundcast.streams.log import Offsets, iso_time
from roundcast.streams.scoring import Worker
from roundcast.streams.store import Command, Keys, Store

BEAT_S = 1.0
BEAT_WHILE_STARTING_S = 0.1
STARTING_S = 10
STATUS_EVERY_MS = 1500  # Beats are a second apart, so this makes it every other one.
STATUS_EXPIRES_S = 6
FORGET_AGENT_MS = 60_000


def status_commands(keys: Keys, states: Mapping[str, str], now_ms: int) -> list[Command]:
    status = orjson.dumps({**states, "at": iso_time(now_ms)})
    key = keys.view("status")
    return [("SETEX", key, STATUS_EXPIRES_S, status), ("PUBLISH", key, status)]


class HeartbeatSender:
    """Has a store connection of its own, so that it goes on while the scorer is busy."""

    def __init__(self, store: Store, keys: Keys, worker: Worker) -> None:
        self._store = store
        self._keys = keys
        self._worker = worker
        self._agent: str | None = None
        self._earlier_ends: Offsets = {}
        self._progress: object = None
        self._progress_at = time.monotonic()
        self._was_unfolded = False

    async def keep_beating(self) -> NoReturn:
        """Quickly at first, so that a new worker is soon seen to be ready."""
        is_starting, started = True, time.monotonic()
        while True:
            with suppress(RoundcastError):  # The worker reports an outage.
                is_starting &= not await asyncio.to_thread(self.beat)
            is_starting &= time.monotonic() - started < STARTING_S
            await asyncio.sleep(BEAT_WHILE_STARTING_S if is_starting else BEAT_S)

    def beat(self) -> bool:
        """Return whether the whole service is caught up."""
        heartbeats = read_heartbeats(self._store, self._keys)
        heartbeat = self._heartbeat(heartbeats.now_ms)
        self._agent = heartbeat.agent
        heartbeats = replace(
            heartbeats, heartbeats={**heartbeats.heartbeats, heartbeat.agent: heartbeat}
        )
        commands: list[Command] = [
            ("HSET", self._keys.workers, heartbeat.agent, orjson.dumps(heartbeat))
        ]
        commands += [
            ("HDEL", self._keys.workers, agent)
            for agent, old in heartbeats.heartbeats.items()
            if heartbeats.now_ms - old.at_ms > FORGET_AGENT_MS
        ]
        states = {
            name: _state(heartbeats, [one] if one else list(Topic))
            for one, name in STATUS_FIELDS.items()
        }
        if self._status_is_due(states, heartbeats.now_ms):
            commands += status_commands(self._keys, states, heartbeats.now_ms)
        self._store.run(commands)
        return states["state"] == "live"

    def sign_off(self) -> None:
        if self._agent:
            with suppress(RoundcastError):
                self._store.run([("HDEL", self._keys.workers, self._agent)])

    def _heartbeat(self, now_ms: int) -> Heartbeat:
        worker = self._worker
        cursors, partitions = worker.scorer.position.cursors, worker.partitions
        unread = any(cursors.get(one, 0) < self._earlier_ends.get(one, 0) for one in partitions)
        unfolded = worker.scorer.unfolded() > 0
        behind = unread or (unfolded and self._was_unfolded)
        self._was_unfolded = unfolded
        self._earlier_ends = (
            worker.measured.watermarks.ends if worker.measured else self._earlier_ends
        )
        if not unread or cursors != self._progress:
            self._progress, self._progress_at = cursors, time.monotonic()
        return Heartbeat(
            topic=worker.scorer.topic,
            host=socket.gethostname(),
            pid=os.getpid(),
            at_ms=now_ms,
            partitions=sorted(partitions),
            all_partitions=len(self._earlier_ends),
            behind=behind,
            stuck_s=time.monotonic() - self._progress_at,
            fault=str(worker.fault) if worker.fault else None,
            counters=worker.counters,
        )

    def _status_is_due(self, states: Mapping[str, str], now_ms: int) -> bool:
        (stored,) = self._store.run([("GET", self._keys.view("status"))])
        status = orjson.loads(stored) if stored else {}
        is_same = states.items() <= status.items()
        return not is_same or status["at"] <= iso_time(now_ms - STATUS_EVERY_MS)


def _state(heartbeats: Heartbeats, topics: Sequence[Topic]) -> str:
    if heartbeats.rebuilding.intersection(topics):
        return "rebuilding"
    caught_up = all(heartbeats.state_of(topic)[0] is HealthState.CAUGHT_UP for topic in topics)
    return "live" if caught_up else "behind"
