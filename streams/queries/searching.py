"""Searches every season and pool at once. Asking a thousand of them in turn would take seconds."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from roundcast.errors import Unavailable
from roundcast.models.core.directory import Hit
from roundcast.models.core.topics import Topic
from roundcast.models.core.unit import Shelf, T
from roundcast.models.questions import SEARCHED, SearchQuestion, SearchResults
from roundcast.streams.queries.asking import ask_unit, vouched_position
from roundcast.streams.state import Position, Work, backlog
from roundcast.streams.store import Command, Conflict, Keys, Store, pages, pairs, read_hash

READS_A_SCRIPT = 100
"""A script holds the store for a millisecond or two, which a live round may have to wait."""
LEAST_SHARE = 3
"""Of the members of a range, for each unit."""
MOST_ASKED_ALONE = 20


def search_everywhere(store: Store, keys: Keys, question: SearchQuestion) -> SearchResults:
    """What cannot be read now is named in `warnings`. If nothing can, it raises `Unavailable`."""
    hits: list[Hit] = []
    warnings: list[str] = []
    failures = []
    for topic in Topic:
        try:
            hits += _search_topic(store, keys, topic, question, warnings)
        except (Unavailable, Conflict) as error:
            failures.append(error)
            warnings.append(f"what comes from {topic} is being remade from the log: see /healthz")
    if len(failures) == len(Topic):
        raise Unavailable(str(failures[0]) if isinstance(failures[0], Unavailable) else warnings[0])
    return {"results": question.best(hits), "warnings": warnings}


def _search_topic(
    store: Store, keys: Keys, topic: Topic, question: SearchQuestion, warnings: list[str]
) -> list[Hit]:
    position = vouched_position(store, keys, topic)
    # A unit with more than follow-ups to do may be half written, or set aside.
    doubtful = sorted(
        unit
        for unit, entry in read_hash(store, position.keys.backlog).items()
        if unit.startswith(SEARCHED) and backlog.decode(entry)[1] is not Work.FOLLOW_UP
    )
    units = {unit for unit in read_hash(store, keys.units(topic)) if unit.startswith(SEARCHED)}
    hits = question.answer(_ManyUnits(store, position, sorted(units.difference(doubtful))))
    for unit in doubtful[:MOST_ASKED_ALONE]:
        try:
            hits += ask_unit(store, keys, unit, question.answer)
        except Unavailable as error:
            warnings.append(str(error))
    if (unasked := len(doubtful) - MOST_ASKED_ALONE) > 0:
        warnings.append(f"{unasked:,} more are being remade from the log: see /healthz")
    return hits


class _ManyUnits:
    """Their directories, read as one. A key on a shelf is a path, so it tells whose it is."""

    def __init__(self, store: Store, position: Position, units: Sequence[str]) -> None:
        self._store = store
        self._position = position
        self._units = units
        self._values: dict[tuple[Shelf[Any], str], bytes | None] = {}

    def lowest(self, index: str, count: int, low: float, high: float) -> list[tuple[str, float]]:
        """All of the range, or at least `count` of it, which the units share evenly."""
        found: dict[str, list[bytes]] = {}
        with_more, share = self._units, 0
        while with_more and (room := count - sum(map(len, found.values())) // 2) > 0:
            share += max(LEAST_SHARE, math.ceil(room / len(with_more)))
            span = (low, high, "WITHSCORES", "LIMIT", 0, share)
            reads = [("ZRANGEBYSCORE", self._key(u, f"index:{index}"), *span) for u in with_more]
            found.update(zip(with_more, self._read(reads), strict=True))
            with_more = [unit for unit in with_more if len(found[unit]) == 2 * share]
        replies = (pairs(reply).items() for reply in found.values() if reply)
        return [(member, float(score)) for reply in replies for member, score in reply]

    def preload(self, shelf: Shelf[Any], keys: Iterable[str]) -> None:
        paths = [path for path in keys if (shelf, path) not in self._values]
        units = ("/".join(path.split("/")[:2]) for path in paths)
        hashes = (self._key(unit, f"shelf:{shelf.name}") for unit in units)
        reads = [("HGET", *place) for place in zip(hashes, paths, strict=True)]
        self._values.update(zip(((shelf, path) for path in paths), self._read(reads), strict=True))

    def get(self, shelf: Shelf[T], key: str) -> T | None:
        self.preload(shelf, [key])
        raw = self._values[shelf, key]
        return None if raw is None else shelf.decode(raw)

    def _key(self, unit: str, part: str) -> str:
        return self._position.keys.of_unit(unit, part)

    def _read(self, commands: Sequence[Command]) -> list[Any]:
        scripts = pages(commands, READS_A_SCRIPT)
        return [reply for one in scripts for reply in self._store.run(one, [self._position.guard])]
