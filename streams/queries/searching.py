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
from roundcast.streams.queries.asking import ask_unit, vouched_position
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

    def search(self, question: SearchQuestion, unit: str | None = None) -> SearchResults:
        """In one season or pool, or else in all that can be read now. `warnings` has the rest."""
        if unit:
            return {"results": question.answer([self.of(unit)]), "warnings": []}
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

    def of(self, unit: str) -> Directory:
        """Raises `Unavailable` rather than give names that may be older than those on air."""
        position = vouched_position(self._store, self._keys, projection_of(unit).topic)
        try:
            self._require_whole(position, unit, self._unfinished(position))
            return self._current(position, [unit])[0]
        except Conflict:
            raise Unavailable(f"{unit} is being remade from the log: see /healthz") from None

    def _all(self, topic: Topic, warnings: list[str]) -> list[Directory]:
        position = vouched_position(self._store, self._keys, topic)
        unfinished = self._unfinished(position)
        known = {*read_hash(self._store, self._keys.units(topic)), *unfinished}
        units = {unit for unit in known if unit.startswith(SEARCHED)}
        doubtful = sorted(units & unfinished)
        units -= unfinished
        for unit in doubtful[:MOST_ASKED_ALONE]:
            try:
                self._require_whole(position, unit, unfinished)
                units.add(unit)
            except Unavailable as error:
                warnings.append(str(error))
        if (unasked := len(doubtful) - MOST_ASKED_ALONE) > 0:
            warnings.append(f"{unasked:,} more are being remade from the log: see /healthz")
        return self._current(position, sorted(units))

    def _unfinished(self, position: Position) -> set[str]:
        """Those that may be half written, set aside, or as an old snapshot had them."""
        work = read_hash(self._store, position.keys.backlog)
        units = {
            one for one in work if backlog.decode(work[one]).work is not backlog.Work.FOLLOW_UP
        }
        if position.checkpoint.phase is not Phase.LIVE and not position.checkpoint.views_stand:
            units.update(season for season, _ in unsummarised(self._store, position))
        return units

    def _require_whole(self, position: Position, unit: str, unfinished: set[str]) -> None:
        if unit in unfinished:
            if projection_of(unit).has_summary and position.checkpoint.phase is not Phase.LIVE:
                raise Unavailable(f"{unit} is being remade from the log: see /healthz")
            ask_unit(self._store, self._keys, unit, lambda _unit: None)

    def _current(self, position: Position, units: Sequence[str]) -> list[Directory]:
        asked = [self._version_of(position, unit) for unit in units]
        scripts = (self._store.run(page, [position.guard]) for page in pages(asked, READS_A_SCRIPT))
        versions = [version or b"" for replies in scripts for version in replies]
        with self._loading:
            for unit, version in zip(units, versions, strict=True):
                if not version:
                    self._loaded.pop(unit, None)
                elif unit not in self._loaded or self._loaded[unit].version != version:
                    self._loaded[unit] = self._load(position, unit, version)
            return [self._loaded[unit].directory if unit in self._loaded else [] for unit in units]

    def _version_of(self, position: Position, unit: str) -> Command:
        if projection_of(unit).has_summary:
            return ("HGET", self._keys.summary(unit), directory_path(unit))
        return ("HGET", position.keys.of_unit(unit, "head"), VERSION)

    def _load(self, position: Position, unit: str, version: bytes) -> _Loaded:
        if projection_of(unit).has_summary:
            (view,) = self._store.run([("GET", self._keys.view(directory_path(unit)))])
            return _Loaded(version, directory_of(orjson.loads(view)["entries"] if view else []), {})
        stored = read_hash(self._store, position.keys.of_unit(unit, f"shelf:{ENTRIES.name}"))
        known = self._loaded[unit].entries if unit in self._loaded else {}
        entries = {raw: known.get(raw) or Listed.of(ENTRIES.decode(raw)) for raw in stored.values()}
        return _Loaded(version, [listed for own in entries.values() for listed in own], entries)
