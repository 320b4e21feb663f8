"""Remakes a topic's views from the log, while feeds publish, agents score and overlays read."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from roundcast.errors import Unavailable
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.streams.admin.sweep import strays
from roundcast.streams.log import Batch, Log, read_through
from roundcast.streams.scoring import Scorer, Worker, register_tables
from roundcast.streams.state import Phase, Work, backlog, listings
from roundcast.streams.store import Command, Conflict, Keys, Store, pages, read_hash, scan

Progress = Callable[[int, int], None]
"""Told how much is done, out of how much."""


class Rebuild:
    """The steps that touch only the store. They raise `Conflict` if it is wiped meanwhile."""

    def __init__(self, store: Store, keys: Keys, topic: Topic, rules: Rules) -> None:
        self._store = store
        self._keys = keys
        self._topic = topic
        self._rules = rules
        self._slot = f"rebuild {topic}"
        store.run([("HDEL", keys.checkpoints, self._slot)])
        rejects = listings.read(store, keys, "rejects")
        self._unconfirmed_rejects = {name for name in rejects if f"/{topic}/" in name}
        # With no barrier to pass, this scorer only ever absorbs, into an epoch of its own.
        self._shadow = Scorer(store, keys, topic, rules, slot=self._slot)
        self._shadow.refresh()

    def absorb(self, batch: Batch) -> None:
        self._unconfirmed_rejects -= self._shadow.apply(batch).rejects

    def switch(self) -> None:
        """Move every agent to the new epoch, where each unit that has views is to be refolded."""
        position = self._shadow.position
        unfolded = backlog.encode(0, Work.REFOLD)
        units = read_hash(self._store, self._keys.units(self._topic))
        commands: list[Command] = [
            ("HSETNX", position.keys.backlog, one, unfolded) for one in units
        ]
        for name in self._unconfirmed_rejects:
            commands.append(listings.enlist(self._keys, "rejects", name, b""))
        for page in pages(commands):
            self._store.run(page, [position.guard])
        tables = (
            register_tables(self._keys, self._rules.tables) if self._topic is Topic.ROUNDS else []
        )
        checkpoint = ("HSET", self._keys.checkpoints, self._topic, position.checkpoint.encode())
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
        raise Unavailable("Redis was wiped, or another rebuild began: run this again") from None
    # 3. Work as one more agent until every view is written, in case there is no other.
    await _work_until_live(log, Worker(log, name, Scorer(store, keys, topic, rules)), writing)
    steps.tidy()


async def _work_until_live(log: Log, worker: Worker, progress: Progress) -> None:
    worker.partitions = frozenset((await log.inspect(worker.topic)).ends)
    await worker.start()
    most, rest_s = 0, 0.0
    async with log.reader(worker.topic) as reader:
        while worker.scorer.position.checkpoint.phase is not Phase.LIVE:
            for batch in await reader.fetch(worker.cursors, rest_s):
                await worker.score(worker.validate(batch))
            rest_s = await worker.step()
            if worker.fault:
                raise worker.fault
            left = worker.scorer.unfolded()
            most = max(most, left)
            progress(most - left, most)
