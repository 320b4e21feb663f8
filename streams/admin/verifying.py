"""Folds the log from nothing, and compares every view with the store at the same cursors."""

import asyncio
import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import orjson

from roundcast.errors import Unavailable
from roundcast.models import projections
from roundcast.models.core import paths
from roundcast.models.core.differences import differences
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.streams.admin.logged_records import LoggedRecords, fold_arrivals
from roundcast.streams.admin.results import wrong_results
from roundcast.streams.admin.snapshot import take_snapshot
from roundcast.streams.admin.sweep import strays
from roundcast.streams.log import Log
from roundcast.streams.state import (
    Changes,
    NeedsRebuild,
    Phase,
    Position,
    RejectLog,
    fingerprint,
    listings,
    read_position,
    read_rejects,
    readable,
    rejects_view,
)
from roundcast.streams.store import Conflict, Keys, Store, read_hash

RECOVERY_WAIT_S = 20
REJECTS_TRIES = 5


@dataclass
class Verdict:
    events: int = 0
    views: int = 0
    unread: int = 0
    """Records past the store's cursors, which were not compared."""
    unsettled: int = 0
    differences: list[str] = field(default_factory=list)
    aggregate_digests: dict[str, bytes] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Of the views that the log gives. The same events give the same digest on any log."""
        digests = (digest for _, digest in sorted(self.aggregate_digests.items()))
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def compare(
        self, aggregate: str, logged: Mapping[str, bytes], stored: Mapping[str, bytes]
    ) -> None:
        # Private views hold the times of appends, which differ from log to log.
        public = {name: view for name, view in logged.items() if not paths.is_private(name)}
        self.views += sum(" " not in name for name in public)
        if public:
            lines = (b"%b %b\n" % (name.encode(), view) for name, view in sorted(public.items()))
            self.aggregate_digests[aggregate] = hashlib.sha256(b"".join(lines)).digest()
        self.differences += _differences(logged, stored)


async def verify(
    log: Log,
    store: Store,
    keys: Keys,
    rules: Rules,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
) -> Verdict:
    verdict = Verdict()
    histories = {topic: LoggedRecords(log, keys, topic) for topic in Topic}
    try:
        for topic, history in histories.items():
            position = await _live_position(store, keys, topic)
            await _verify_topic(log, store, position, history, rules, verdict, progress)
        positions = [await _live_position(store, keys, topic) for topic in Topic]
        verdict.differences += await wrong_results(store, positions, *histories.values())
    except Conflict:
        raise Unavailable("Redis was wiped or rebuilt meanwhile: run this again") from None
    verdict.differences = list(dict.fromkeys(verdict.differences))  # Both topics check `rejects`.
    verdict.differences += (
        f"{keys.path(key)}: is not in the log" for key, _ in strays(store, keys)
    )
    return verdict


async def _verify_topic(
    log: Log,
    store: Store,
    position: Position,
    history: LoggedRecords,
    rules: Rules,
    verdict: Verdict,
    progress: Callable[[int, int], None],
) -> None:
    keys, topic = position.keys.keys, position.keys.topic
    watermarks = await log.inspect(topic.within(keys.namespace))
    if position.checkpoint.fingerprint != fingerprint(topic, rules):
        raise NeedsRebuild("Redis was built with other career parameters: give the same --params")
    position.checkpoint.require_reader(readable(topic))
    await position.require_marks(log, watermarks)
    watermarks.require_fit()
    watermarks.require_from({})
    verdict.unread += watermarks.lag(position.cursors)
    await history.read_to(position.cursors)

    aggregates = sorted({*history.aggregates, *read_hash(store, keys.aggregates(topic))})
    failed = read_hash(store, keys.set_aside(topic))
    set_aside = {aggregate.rstrip("/"): cause for aggregate, cause in failed.items()}
    for done, aggregate in enumerate(aggregates, 1):
        if aggregate in set_aside:
            verdict.differences.append(
                f"{aggregate}: is set aside, after {set_aside[aggregate].decode()}"
            )
            continue
        snapshot = take_snapshot(store, position, aggregate, rules)
        # The aggregate may have moved on since the cursors were read. It knows how far.
        ends = {p: max(at, snapshot.cursors.get(p, 0)) for p, at in position.cursors.items()}
        ends = {**snapshot.cursors, **ends}
        await history.read_to(ends)
        arrivals = history.arrivals(aggregate, ends)
        logged = Changes().redone(fold_arrivals(aggregate, arrivals, rules), shown=()).shown()
        verdict.compare(
            aggregate, {k: orjson.dumps(view) for k, view in logged.items()}, snapshot.shown
        )
        verdict.events += len(arrivals)
        verdict.unsettled += not snapshot.is_settled
        progress(done, len(aggregates))
    verdict.differences += _check_listings(store, position)
    verdict.differences += await _check_rejects(store, position, history)


async def _live_position(store: Store, keys: Keys, topic: Topic) -> Position:
    for _ in range(RECOVERY_WAIT_S * 10):
        position = read_position(store, keys, topic)
        if position and position.checkpoint.phase is Phase.LIVE:
            return position
        await asyncio.sleep(0.1)
    state = "is still being rebuilt" if position else "holds nothing"
    raise Unavailable(f"Redis {state} for {topic}: wait for a worker, or run `roundcast rebuild`")


def _check_listings(store: Store, position: Position) -> Iterator[str]:
    """Each aggregate's entries were compared with it. This checks the whole views."""
    keys = position.keys.keys
    for name, listing in projections.listings(position.keys.topic).items():
        look = [("GET", keys.view(name)), listings.is_shown(keys, name)]
        view, is_shown = store.run(look)
        entries = {k: orjson.loads(one) for k, one in listings.read(store, keys, name).items()}
        if is_shown and store.run(look, [position.guard]) == [view, 1]:  # Else it is moving.
            whole = orjson.dumps(listing.view(entries))
            yield from _differences({name: whole}, {name: view} if view else {})


async def _check_rejects(store: Store, position: Position, history: LoggedRecords) -> list[str]:
    stored, _ = read_rejects(store, position)
    counted = {int(partition): offset + 1 for partition, offset in stored.through.items()}
    ends = {
        **position.cursors,
        **{p: max(at, position.cursors.get(p, 0)) for p, at in counted.items()},
    }
    await history.read_to(ends)
    logged = RejectLog().plus(
        r for r in history.rejects if r["offset"] < ends.get(r["partition"], 0)
    )
    if logged != stored:
        return [f"rejects: Redis has {stored.count}, and {position.keys.topic} has {logged.count}"]
    # The view is written just after the count, so it may lag one that is moving.
    view, unchanged = rejects_view(store, position.keys.keys)
    with suppress(Conflict):
        for _ in range(REJECTS_TRIES):
            (shown,) = store.run([("GET", position.keys.keys.view("rejects"))], unchanged)
            if shown == view:
                return []
            await asyncio.sleep(0.1)
        return list(_differences({"rejects": view}, {"rejects": shown} if shown else {}))
    return []


def _differences(logged: Mapping[str, bytes], stored: Mapping[str, bytes]) -> Iterator[str]:
    for name in sorted(logged.keys() | stored.keys()):
        if name not in stored:
            yield f"{name}: is missing from Redis"
        elif name not in logged:
            yield f"{name}: is not in the log"
        elif logged[name] != stored[name]:
            yield f"{name}: {_first_difference(logged[name], stored[name])}"


def _first_difference(logged: bytes, stored: bytes) -> str:
    try:
        found = list(differences(orjson.loads(logged), orjson.loads(stored)))
    except orjson.JSONDecodeError:
        return "is not JSON in Redis"
    if not found:
        return "has the right values in Redis, but was written by something else"
    more = f" (and {len(found) - 1} more)" if found[1:] else ""
    return f"{found[0].field} is {found[0].after} in Redis, and {found[0].before} by the log{more}"
