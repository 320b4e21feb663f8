"""Writes an agent's report, and the `status` view that tells readers the service is alive."""

import os
import socket
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

import orjson

from roundcast.streams.health import Condition, Roll, call_roll
from roundcast.streams.keys import Keys
from roundcast.streams.log import Offsets
from roundcast.streams.records import iso_time
from roundcast.streams.reports import Report
from roundcast.streams.store import Command, Store
from roundcast.streams.topics import Topic
from roundcast.streams.worker import Worker

STATUS_EVERY_MS = 1500  # Beats are a second apart, so this makes it every other one.
STATUS_EXPIRES_S = 6
FORGET_AGENT_MS = 60_000

STATUS_FIELDS = {"state": tuple(Topic), "seasons": (Topic.ROUNDS,), "pools": (Topic.BOUTS,)}


def status_commands(keys: Keys, states: Mapping[str, str], now_ms: int) -> list[Command]:
    status = orjson.dumps({**states, "at": iso_time(now_ms)})
    key = keys.view("status")
    return [("SETEX", key, STATUS_EXPIRES_S, status), ("PUBLISH", key, status)]


class Heartbeat:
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

    def beat(self) -> bool:
        """Return whether the whole service is caught up."""
        roll = call_roll(self._store, self._keys)
        report = self._report(roll.now_ms)
        self._agent = report.agent
        roll = replace(roll, reports={**roll.reports, report.agent: report})
        commands: list[Command] = [("HSET", self._keys.workers, report.agent, orjson.dumps(report))]
        commands += [
            ("HDEL", self._keys.workers, agent)
            for agent, old in roll.reports.items()
            if roll.now_ms - old.at_ms > FORGET_AGENT_MS
        ]
        states = {name: _state(roll, topics) for name, topics in STATUS_FIELDS.items()}
        if self._status_is_due(states, roll.now_ms):
            commands += status_commands(self._keys, states, roll.now_ms)
        self._store.run(commands)
        return states["state"] == "live"

    def sign_off(self) -> None:
        if self._agent:
            self._store.run([("HDEL", self._keys.workers, self._agent)])

    def _report(self, now_ms: int) -> Report:
        worker = self._worker
        cursors, partitions = worker.scorer.place.cursors, worker.partitions
        unread = any(cursors.get(one, 0) < self._earlier_ends.get(one, 0) for one in partitions)
        unfolded = worker.scorer.unfolded() > 0
        behind = unread or (unfolded and self._was_unfolded)
        self._was_unfolded = unfolded
        self._earlier_ends = worker.survey.extent.ends if worker.survey else self._earlier_ends
        if not unread or cursors != self._progress:
            self._progress, self._progress_at = cursors, time.monotonic()
        return Report(
            topic=worker.scorer.topic,
            host=socket.gethostname(),
            pid=os.getpid(),
            at_ms=now_ms,
            partitions=sorted(partitions),
            all_partitions=len(self._earlier_ends),
            behind=behind,
            stuck_s=time.monotonic() - self._progress_at,
            fault=str(worker.fault) if worker.fault else None,
            tally=worker.tally,
        )

    def _status_is_due(self, states: Mapping[str, str], now_ms: int) -> bool:
        (stored,) = self._store.run([("GET", self._keys.view("status"))])
        status = orjson.loads(stored) if stored else {}
        is_same = states.items() <= status.items()
        return not is_same or status["at"] <= iso_time(now_ms - STATUS_EVERY_MS)


def _state(roll: Roll, topics: Sequence[Topic]) -> str:
    if roll.rebuilding.intersection(topics):
        return "rebuilding"
    caught_up = all(roll.condition(topic)[0] is Condition.CAUGHT_UP for topic in topics)
    return "live" if caught_up else "behind"
