"""Remakes a topic's views from the log, while feeds publish, agents score and overlays read."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from roundcast.errors import Unavailable
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.streams.admin.sweep import strays
from roundcast.streams.log import Batch, Log, read_through
from roundcast.streams.scoring import Scorer, Summariser, TableRegister, Worker, register_tables
from roundcast.streams.state import (
    Checkpoint,
    NeedsRebuild,
    Outdated,
    Phase,
    Work,
    backlog,
    fingerprint,
    read_position,
    readable,
    require_rules,
    views_stand,
)
from roundcast.streams.store import Command, Conflict, Keys, Store, pages, read_hash, scan

ABANDONED_AFTER_S = 3

logger = logging.getLogger("roundcast")

Progress = Callable[[int, int], None]
"""Told how much is done, out of how much."""


class Overtaken(Unavailable):
    """By a wipe, or by another rebuild."""


class Rebuild:
    """The steps that touch only the store. They raise `Conflict` if it is wiped meanwhile."""

    def __init__(self, store: Store, keys: Keys, topic: Topic, rules: Rules) -> None:
        self._store = store
        self._keys = keys
        self._topic = topic
        self._rules = rules
        self._slot = _slot(topic)
        store.run([("HDEL", keys.checkpoints, self._slot)])
        # With no barrier to pass, this scorer only ever absorbs, into an epoch of its own.
        self._shadow = Scorer(store, keys, topic, rules, slot=self._slot)
        self._shadow.refresh()

    def absorb(self, batch: Batch) -> None:
        self._shadow.apply(batch)

    def switch(self) -> None:
        """Move every agent to the new epoch, where each aggregate with views is to be refolded."""
        position = self._shadow.position
        unfolded = backlog.encode(0, Work.REFOLD)
        aggregates = read_hash(self._store, self._keys.aggregates(self._topic))
        aggregates |= read_hash(self._store, self._keys.set_aside(self._topic))
        commands: list[Command] = [
            ("HSETNX", position.keys.backlog, one.rstrip("/"), unfolded) for one in aggregates
        ]
        for page in pages(commands):
            self._store.run(page, [position.guard])
        tables = (
            register_tables(self._keys, self._rules.tables) if self._topic is Topic.ROUNDS else []
        )
        (replaced,) = self._store.run([("HGET", self._keys.checkpoints, self._topic)])
        stand = views_stand(replaced, position.checkpoint.server)
        switched = replace(position.checkpoint, views_stand=stand).encode()
        checkpoint = ("HSET", self._keys.checkpoints, self._topic, switched)
        self._store.run([*tables, checkpoint], [position.guard])

    def tidy(self) -> None:
        """Delete earlier epochs, unless another rebuild or a wipe has since begun a new one."""
        position = self._shadow.position
        with suppress(Conflict):
            for page in scan(self._store, self._keys.epochs(self._topic)):
                if old := [key for key in page if not key.startswith(position.keys.prefix)]:
                    self._store.run([("UNLINK", *old)], [position.guard])
            self._store.run([("HDEL", self._keys.checkpoints, self._slot)], [position.guard])

        for key, unshown in strays(self._store, self._keys):
            with suppress(Conflict):
                self._store.run([("SHOW", key, b"")], [unshown])


async def rebuild(
    log: Log,
    store: Store,
    keys: Keys,
    topic: Topic,
    rules: Rules,
    reading: Progress = lambda _done, _total: None,
    writing: Progress = lambda _done, _total: None,
) -> None:
    name = topic.within(keys.namespace)
    await log.prepare(name)
    watermarks = await log.inspect(name)
    try:
        # 1. Absorb the log beside the live state, which goes on being scored.
        steps = Rebuild(store, keys, topic, rules)
        cursors: dict[int, int] = {}
        async for batch in read_through(log, watermarks, cursors):
            await asyncio.to_thread(steps.absorb, batch)
            reading(watermarks.lag({}) - watermarks.lag(cursors), watermarks.lag({}))
        # 2. Switch. Agents write no view until they have absorbed what came in meanwhile.
        steps.switch()
    except Conflict:
        raise Overtaken("Redis was wiped, or another rebuild began: run this again") from None
    # 3. Work as one more agent until every view is written, in case there is no other.
    worker = Worker(log, name, Scorer(store, keys, topic, rules))
    summariser = Summariser(store, keys, rules.tables) if topic is Topic.ROUNDS else None
    await _work_until_live(log, worker, summariser, writing)
    steps.tidy()


async def upgrade(log: Log, store: Store, keys: Keys, topic: Topic, rules: Rules) -> None:
    """Rebuild what an earlier release stored, and so score what it skipped. One worker does it."""
    while is_outdated(store, keys, topic, rules):
        if not await _is_being_rebuilt(store, keys, topic) and is_outdated(
            store, keys, topic, rules
        ):
            logger.warning("%s was scored by an earlier release: rebuilding", topic)
            with suppress(Overtaken):
                await rebuild(log, store, keys, topic, rules)


def is_outdated(store: Store, keys: Keys, topic: Topic, rules: Rules) -> bool:
    """Raises if a rebuild would also change the rules, which only an operator may."""
    store.identify()  # Which refuses a server that is unfit, before a script fails on it.
    (stored,) = store.run([("HGET", keys.checkpoints, topic)])
    try:
        if stored:
            Checkpoint.decode(stored).require_reader(readable(topic))
    except Outdated:
        require_rules(stored, fingerprint(topic, rules))
        if topic is Topic.ROUNDS:
            TableRegister(store, keys, rules.tables).require_agreement()
        return True
    return False


async def _is_being_rebuilt(store: Store, keys: Keys, topic: Topic) -> bool:
    with suppress(NeedsRebuild):  # By another release.
        if before := read_position(store, keys, topic, _slot(topic)):
            await asyncio.sleep(ABANDONED_AFTER_S)
            return read_position(store, keys, topic, _slot(topic)) != before
    return False


def _slot(topic: Topic) -> str:
    return f"rebuild {topic}"


async def _work_until_live(
    log: Log, worker: Worker, summariser: Summariser | None, progress: Progress
) -> None:
    worker.partitions = frozenset((await log.inspect(worker.topic)).ends)
    await worker.start()
    most, rest_s = 0, 0.0
    async with log.reader(worker.topic) as reader:
        while worker.scorer.position.checkpoint.phase is not Phase.LIVE:
            for batch in await reader.fetch(worker.cursors, rest_s):
                await worker.score(worker.validate(batch))
            rest_s = await worker.step()
            if summariser:
                rest_s = min(rest_s, await asyncio.to_thread(summariser.step))
            if worker.fault:
                raise worker.fault
            left = worker.scorer.unfolded()
            most = max(most, left)
            progress(most - left, most)
