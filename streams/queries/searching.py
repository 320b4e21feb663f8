"""Searches the names of seasons and pools in memory, and loads each list again when it changes."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import orjson

from roundcast.errors import Unavailable
from roundcast.models.core.directory import ENTRIES, Directory, Listed, directory_of, directory_path
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.models.questions import SEARCHED, SearchQuestion, SearchResults
from roundcast.streams.queries.asking import ask_aggregate, fresh_position
from roundcast.streams.state import VERSION, Phase, Position, backlog, unsummarised
from roundcast.streams.store import Command, Conflict, Keys, Store, pages, read_hash

READS_A_SCRIPT = 100
"""A script holds the store for a millisecond or two, which a live round may have to wait."""
MOST_ASKED_ALONE = 20


class _Loaded(NamedTuple):
    version: bytes
    directory: Directory
    entries: dict[bytes, list[Listed]]
    """A pool's, by their stored form. A bout changes only two."""


class Directories:
    def __init__(self, store: Store, keys: Keys) -> None:
        self._store = store
        self._keys = keys
        self._loaded: dict[str, _Loaded] = {}
        self._loading = threading.Lock()

    def search(self, question: SearchQuestion, aggregate: str | None = None) -> SearchResults:
        """In one season or pool, or else in all that can be read now. `warnings` has the rest."""
        if aggregate:
            return {"results": question.answer([self.of(aggregate)]), "warnings": []}
        directories: list[Directory] = []
        warnings: list[str] = []
        failures = 0
        for topic in Topic:
            try:
                directories += self._all(topic, warnings)
            except (Unavailable, Conflict):
                failures += 1
                warnings.append(
                    f"what comes from {topic} is being remade from the log: see /healthz"
                )
        if failures == len(Topic):
            raise Unavailable(warnings[-1])
        return {"results": question.answer(directories), "warnings": warnings}

    def of(self, aggregate: str) -> Directory:
        """Raises `Unavailable` rather than give names that may be older than those on air."""
        position = fresh_position(self._store, self._keys, projection_of(aggregate).topic)
        try:
            self._require_whole(position, aggregate, self._unfinished(position))
            return self._current(position, [aggregate])[0]
        except Conflict:
            raise Unavailable(f"{aggregate} is being remade from the log: see /healthz") from None

    def _all(self, topic: Topic, warnings: list[str]) -> list[Directory]:
        position = fresh_position(self._store, self._keys, topic)
        unfinished = self._unfinished(position)
        known = {*read_hash(self._store, self._keys.aggregates(topic)), *unfinished}
        aggregates = {aggregate for aggregate in known if aggregate.startswith(SEARCHED)}
        doubtful = sorted(aggregates & unfinished)
        aggregates -= unfinished
        for aggregate in doubtful[:MOST_ASKED_ALONE]:
            try:
                self._require_whole(position, aggregate, unfinished)
                aggregates.add(aggregate)
            except Unavailable as error:
                warnings.append(str(error))
        if (unasked := len(doubtful) - MOST_ASKED_ALONE) > 0:
            warnings.append(f"{unasked:,} more are being remade from the log: see /healthz")
        return self._current(position, sorted(aggregates))

    def _unfinished(self, position: Position) -> set[str]:
        """Those that may be half written, set aside, or as an old snapshot had them."""
        work = read_hash(self._store, position.keys.backlog)
        aggregates = {
            one for one in work if backlog.decode(work[one]).work is not backlog.Work.FOLLOW_UP
        }
        if position.checkpoint.phase is not Phase.LIVE and not position.checkpoint.views_stand:
            aggregates.update(season for season, _ in unsummarised(self._store, position))
        return aggregates

    def _require_whole(self, position: Position, aggregate: str, unfinished: set[str]) -> None:
        if aggregate in unfinished:
            if projection_of(aggregate).has_summary and position.checkpoint.phase is not Phase.LIVE:
                raise Unavailable(f"{aggregate} is being remade from the log: see /healthz")
            ask_aggregate(self._store, self._keys, aggregate, lambda _aggregate: None)

    def _current(self, position: Position, aggregates: Sequence[str]) -> list[Directory]:
        asked = [self._version_of(position, aggregate) for aggregate in aggregates]
        scripts = (self._store.run(page, [position.guard]) for page in pages(asked, READS_A_SCRIPT))
        versions = [version or b"" for replies in scripts for version in replies]
        with self._loading:
            for aggregate, version in zip(aggregates, versions, strict=True):
                if not version:
                    self._loaded.pop(aggregate, None)
                elif aggregate not in self._loaded or self._loaded[aggregate].version != version:
                    self._loaded[aggregate] = self._load(position, aggregate, version)
            return [
                self._loaded[aggregate].directory if aggregate in self._loaded else []
                for aggregate in aggregates
            ]

    def _version_of(self, position: Position, aggregate: str) -> Command:
        if projection_of(aggregate).has_summary:
            return ("HGET", self._keys.summary(aggregate), directory_path(aggregate))
        return ("HGET", position.keys.of_aggregate(aggregate, "head"), VERSION)

    def _load(self, position: Position, aggregate: str, version: bytes) -> _Loaded:
        if projection_of(aggregate).has_summary:
            (view,) = self._store.run([("GET", self._keys.view(directory_path(aggregate)))])
            return _Loaded(version, directory_of(orjson.loads(view)["entries"] if view else []), {})
        stored = read_hash(
            self._store, position.keys.of_aggregate(aggregate, f"state:{ENTRIES.name}")
        )
        known = self._loaded[aggregate].entries if aggregate in self._loaded else {}
        entries = {raw: known.get(raw) or Listed.of(ENTRIES.decode(raw)) for raw in stored.values()}
        return _Loaded(version, [listed for own in entries.values() for listed in own], entries)
