"""Writes an agent's heartbeat, and the `status` view that follows from them all."""

import asyncio
import os
import socket
import time
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

import orjson

from roundcast.errors import RoundcastError
from roundcast.models.core.topics import Topic
from roundcast.models.service_views import STATUS_FIELDS
from roundcast.streams.health.heartbeat import Heartbeat
from roundcast.streams.health.status import is_due, status_commands, status_of
from roundcast.streams.health.verdict import read_heartbeats
from roundcast.streams.log import Watermarks
from roundcast.streams.scoring import Worker
from roundcast.streams.store import Command, Keys, Store

BEAT_S = 0.5
BEAT_WHILE_STARTING_S = 0.1
STARTING_S = 10
BEHIND_AFTER_S = 3
FORGET_AGENT_MS = 60_000


class HeartbeatSender:
    """Has a store connection of its own, so that it goes on while the scorer is busy."""

    def __init__(self, store: Store, keys: Keys, worker: Worker) -> None:
        self._store = store
        self._keys = keys
        self._worker = worker
        self._agent: str | None = None
        self._watermarks: dict[float, Watermarks] = {}
        """Those of the last few seconds, by when they were measured, and always the latest."""
        self._progress: object = None
        self._progress_at = time.monotonic()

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
        known = read_heartbeats(self._store, self._keys)
        now_ms, own = known.now_ms, self._heartbeat(known.now_ms)
        self._agent = own.agent
        commands: list[Command] = [("HSET", self._keys.workers, own.agent, orjson.dumps(own))]
        commands += [
            ("HDEL", self._keys.workers, agent)
            for agent, old in known.by_agent.items()
            if agent != own.agent and now_ms - old.at_ms > FORGET_AGENT_MS
        ]
        status = status_of(replace(known, by_agent={**known.by_agent, own.agent: own}))
        # The bouts' process may outlive the rounds', and must not keep them live for longer.
        may_speak = own.topic is Topic.ROUNDS or status[STATUS_FIELDS[Topic.ROUNDS]] != "live"
        (shown,) = self._store.run([("GET", self._keys.view("status"))])
        if may_speak and is_due(shown, status, now_ms):
            commands += status_commands(self._keys, status, now_ms)
        self._store.run(commands)
        return status["state"] == "live"

    def sign_off(self) -> None:
        if self._agent:
            with suppress(RoundcastError):
                self._store.run([("HDEL", self._keys.workers, self._agent)])

    def _heartbeat(self, now_ms: int) -> Heartbeat:
        """Caught up only on proof: everything that a recent look at the log found is scored."""
        worker, now = self._worker, time.monotonic()
        cursors, partitions = worker.cursors, worker.partitions
        recent, latest = self._look_back(now)
        is_read = any(
            all(
                cursors.get(one, 0) >= high for one, high in seen.highs.items() if one in partitions
            )
            for seen in recent
        )
        if is_read or cursors != self._progress:
            self._progress, self._progress_at = cursors, now
        is_shown = partitions <= worker.reviewed_partitions and now < worker.scorer.overdue_at
        blocked = sorted(partitions & latest.withheld.keys()) if latest and not is_read else []
        return Heartbeat(
            topic=worker.scorer.topic,
            host=socket.gethostname(),
            pid=os.getpid(),
            at_ms=now_ms,
            partitions=sorted(partitions),
            all_partitions=len(latest.ends) if latest else 0,
            behind=not (is_read and is_shown),
            stuck_s=now - self._progress_at,
            fault=str(worker.fault) if worker.fault else None,
            counters=worker.counters,
            obstacle=_open_transaction(worker.topic, blocked[0]) if blocked else None,
        )

    def _look_back(self, now: float) -> tuple[list[Watermarks], Watermarks | None]:
        if measured := self._worker.watch.measured:
            self._watermarks[measured.at] = measured.watermarks
        latest = max(self._watermarks, default=0)
        recent = {at: one for at, one in self._watermarks.items() if now - at < BEHIND_AFTER_S}
        self._watermarks = {
            at: one for at, one in self._watermarks.items() if at in recent or at == latest
        }
        return list(recent.values()), self._watermarks.get(latest)


def _open_transaction(topic: str, partition: int) -> str:
    return (
        f"a feed's open transaction holds back partition {partition} of {topic}, until that feed "
        "ends it or its transaction.timeout.ms passes"
    )
