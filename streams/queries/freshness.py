"""Which views may be shown, when Redis may have come back empty or old."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

import orjson

from roundcast.models.core.topics import Topic
from roundcast.models.projections import PROJECTIONS, is_in_summary, topic_behind
from roundcast.models.service_views import STATUS_FIELDS
from roundcast.streams.state import Checkpoint, NeedsRebuild, Phase, summary_fields, views_stand
from roundcast.streams.store import Ask, Command, EpochKeys, Keys


async def fresh_by_checkpoints(keys: Keys, ask: Ask, wanted: Collection[str]) -> set[str]:
    """An aggregate that is set aside is never fresh, as nothing brings it up to date."""
    info, checkpoints, *set_aside = await ask(
        [
            ("INFO", "server"),
            ("HMGET", keys.checkpoints, *Topic),
            *(("HKEYS", keys.set_aside(topic)) for topic in Topic),
        ]
    )
    frozen = tuple(
        keys.view(f"{aggregate.decode().rstrip('/')}/")
        for aggregates in set_aside
        for aggregate in aggregates
    )
    wanted = [key for key in wanted if not f"{key}:".startswith(frozen)]
    server, by_topic = str(info.get("run_id", "")), _by_topic(keys, wanted)
    fresh = set(by_topic[None])
    for topic, stored in zip(Topic, checkpoints, strict=True):
        if views_stand(stored, server):
            fresh.update(by_topic[topic])
        elif stored and by_topic[topic]:
            with suppress(NeedsRebuild):
                checkpoint = Checkpoint.decode(stored)
                if checkpoint.phase is Phase.SETTLING and checkpoint.server == server:
                    epoch = EpochKeys(keys, topic, checkpoint.epoch)
                    fresh |= await _folded(epoch, stored, ask, by_topic[topic])
    return fresh


async def fresh_by_status(keys: Keys, ask: Ask, wanted: Collection[str]) -> set[str]:
    """For a Redis user who may read only views."""
    (stored,) = await ask([("GET", keys.view("status"))])
    status = orjson.loads(stored or "{}")
    return {
        key
        for topic, of_topic in _by_topic(keys, wanted).items()
        if topic is None or status.get(STATUS_FIELDS[topic], "rebuilding") != "rebuilding"
        for key in of_topic
    }


async def _folded(epoch: EpochKeys, checkpoint: bytes, ask: Ask, wanted: list[str]) -> set[str]:
    """The store has every fact by now, so a view is current as soon as no work on it is left."""
    keys = epoch.keys
    parts = {key: keys.path(key).split("/") for key in wanted}
    aggregates = {key: "/".join(path[:2]) for key, path in parts.items() if path[0] in PROJECTIONS}
    reads: list[tuple[str, Command]] = []
    for key, aggregate in aggregates.items():
        reads.append((key, ("HGET", epoch.backlog, aggregate)))
        if is_in_summary(keys.path(key)):
            reads += [(key, read) for read in summary_fields(epoch, aggregate)]
    *entries, still = await ask(
        [*(read for _, read in reads), ("HGET", keys.checkpoints, epoch.topic)]
    )
    waiting = {key for (key, _), entry in zip(reads, entries, strict=True) if entry is not None}
    return aggregates.keys() - waiting if still == checkpoint else set()


def _by_topic(keys: Keys, wanted: Collection[str]) -> dict[Topic | None, list[str]]:
    by_topic = defaultdict(list)
    for key in wanted:
        by_topic[topic_behind(keys.path(key))].append(key)
    return by_topic
