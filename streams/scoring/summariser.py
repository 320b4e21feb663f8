"""The slow lane: it takes a dirty season, makes its summary whole, and writes what has changed.

It blocks, and knows no event loop. Any number may run at once, as each claims what it works on.
"""

import hashlib
import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping

import orjson

from roundcast.errors import RoundcastError
from roundcast.models.core import paths
from roundcast.models.core.draft import Draft
from roundcast.models.core.topics import Topic
from roundcast.models.events import PEOPLE, merges_in
from roundcast.models.matches import SEASONS, SeasonMatch, summarise
from roundcast.models.projections import subject_at
from roundcast.streams.scoring.committer import cause_of
from roundcast.streams.scoring.summary_queue import Claim, SummaryQueue
from roundcast.streams.scoring.table_register import TableRegister
from roundcast.streams.state import (
    SCRIPT_BYTES,
    Phase,
    Position,
    as_json,
    events_in,
    listings,
    mark_dirty,
    read_position,
)
from roundcast.streams.store import Command, Conflict, Guard, Keys, Script, Store, pages, read_hash
from roundcast.wp_tables.library import Library

MEMORY_PER_MATCH = 80_000
MATCHES_A_READ = 50
"""Their facts hold Redis for a fraction of a millisecond, which a live round may have to wait."""

logger = logging.getLogger("roundcast")

Kept = dict[str, tuple[bytes, SeasonMatch | None]]
"""By path, each match with the token of the fold that it was read after."""


class Summariser:
    def __init__(
        self,
        store: Store,
        keys: Keys,
        tables: Library,
        cache_bytes: int = 2**27,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._store = store
        self._keys = keys
        self._tables = TableRegister(store, keys, tables)
        self._queue = SummaryQueue(store, clock)
        self._position: Position | None = None
        self._most_kept = cache_bytes // MEMORY_PER_MATCH
        self._kept: dict[str, Kept] = {}
        """The matches of the seasons that were last live, oldest first. Only a cache."""

    def step(self) -> float:
        """Summarise one season, if any is due. Gives the seconds until the next is, or infinity."""
        try:
            if (position := self._current_position()) is None:
                return math.inf
            if self._queue.wait_s(position) == 0:
                self._tables.require_agreement()
                if claim := self._queue.claim(position):
                    self._summarise(position, claim)
            return self._queue.wait_s(position)
        except Conflict as conflict:
            if conflict.guard.key == self._keys.checkpoints:
                self._position = None
            elif conflict.guard.key == self._keys.tables:
                self._kept.clear()
                raise self._tables.lacking(conflict.guard.field) from None
            return 0

    def _current_position(self) -> Position | None:
        """None while the facts may be older than what has been on air."""
        server = self._store.identify()
        if self._position is None or self._position.checkpoint.server != server:
            self._position = None
            self._kept.clear()
            found = read_position(self._store, self._keys, Topic.ROUNDS)
            if not found or found.checkpoint.server != server:
                return None
            if found.checkpoint.phase is Phase.ABSORBING:
                return None
            # This may be the release that mends them.
            for field in read_hash(self._store, self._keys.set_aside(Topic.ROUNDS)):
                if field.endswith("/"):
                    self._store.run([mark_dirty(found.keys, field[:-1], 0, False)], [found.guard])
            self._position = found
        return self._position

    def _summarise(self, position: Position, claim: Claim) -> None:
        set_aside, failed = self._keys.set_aside(Topic.ROUNDS), f"{claim.season}/"
        guards, done = [position.guard, claim.guard], ("HDEL", claim.guard.key, claim.season)
        (cause,) = self._store.run([("HGET", set_aside, failed)], guards)
        try:
            draft = self._draft(position, claim, guards)
        except (Conflict, RoundcastError):
            raise
        except Exception as bug:
            logger.exception("%s is set aside, and its views are frozen", claim.season)
            self._store.run([("HSET", set_aside, failed, cause_of(bug)), done], guards)
            return
        finally:
            guards += self._tables.take_guards()

        entry = as_json(draft.entries.get((SEASONS.path, claim.season)))
        last = [listings.enlist(self._keys, SEASONS.path, claim.season, entry)]
        if position.checkpoint.phase is Phase.LIVE:
            last.append(listings.show(self._keys, SEASONS.path))
        if cause:
            last.append(("HDEL", set_aside, failed))
        written = read_hash(self._store, self._keys.summary(claim.season), guards)
        with self._store.pipeline() as send:
            for commands in self._changes(position, draft, written):
                send(Script(commands, guards))
            send(Script([*last, done], guards))

    def _draft(self, position: Position, claim: Claim, guards: list[Guard]) -> Draft:
        season, facts = (
            paths.split(claim.season)[1],
            position.keys.of_aggregate(claim.season, "facts"),
        )
        tokens = read_hash(self._store, self._keys.shown(claim.season), guards)
        before = self._kept.pop(claim.season, {})
        kept = {path: one for path, one in before.items() if one[0] == tokens.get(path)}
        unread = (path for path in tokens if path not in kept and " " not in path)
        wanted = [(path, found[1]) for path in unread if (found := subject_at(path))]
        for page in pages(wanted, MATCHES_A_READ):
            (stored,) = self._store.run([("HMGET", facts, *(one for _, one in page))], guards)
            for (path, match_id), raw in zip(page, stored, strict=True):
                match = SeasonMatch.of(season, match_id, events_in(raw), self._tables)
                kept[path] = tokens[path], match
        (merges,) = self._store.run([("HGET", facts, PEOPLE)], guards)

        draft = Draft(claim.season)
        matches = (match for _, match in kept.values() if match)
        summarise(draft, matches, merges_in(events_in(merges)))
        if claim.is_live and self._most_kept:
            # A match that lacks its table is read again, which guards against the table's arrival.
            self._keep(claim.season, {k: v for k, v in kept.items() if v[1] and v[1].facts.table})
        return draft

    def _keep(self, season: str, matches: Kept) -> None:
        while self._kept and sum(map(len, [matches, *self._kept.values()])) > self._most_kept:
            del self._kept[next(iter(self._kept))]
        self._kept[season] = matches

    def _changes(
        self, position: Position, draft: Draft, written: Mapping[str, bytes]
    ) -> Iterator[list[Command]]:
        """A view is noted before it appears and forgotten after it goes, so none is orphaned."""
        keys, noted = self._keys, self._keys.summary(draft.path)
        # A rebuild writes every view, whatever was noted.
        salt = position.checkpoint.epoch.encode()
        commands: list[Command] = []
        size = 0
        for path, view in draft.views.items():
            body = orjson.dumps(view)
            digest = hashlib.sha1(salt + body, usedforsecurity=False).hexdigest()[:16].encode()
            if written.get(path) != digest:
                show = ("SHOW", keys.view(path), body)
                commands += [("HSET", noted, path, "-"), show, ("HSET", noted, path, digest)]
                size += len(body)
            if size > SCRIPT_BYTES:
                yield commands
                commands, size = [], 0
        if commands:
            yield commands
        for page in pages([path for path in written if path not in draft.views]):
            unshown: list[Command] = [("SHOW", keys.view(path), b"") for path in page]
            forgotten = (word for path in page for word in (path, "-"))
            yield [("HSET", noted, *forgotten), *unshown, ("HDEL", noted, *page)]
