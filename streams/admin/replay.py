"""Plays events into a namespace of their own, with the same scorer as the live views have."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import orjson

from roundcast.errors import Misconfigured, Unavailable
from roundcast.models.codec import dump_event
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.models.rules import Rules
from roundcast.models.service_views import STATUS_FIELDS
from roundcast.streams.health import status_commands
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer, Summariser
from roundcast.streams.state import Phase
from roundcast.streams.store import Command, Conflict, Keys, Store, pages, scan

NO_LOG = "replay"


class Replay:
    def __init__(self, store: Store, keys: Keys, rules: Rules) -> None:
        self._store = store
        self._keys = keys
        self.played = 0
        self._clear()
        self._scorers = {topic: Scorer(store, keys, topic, rules) for topic in Topic}
        self._summariser = Summariser(store, keys, rules.tables)
        for scorer in self._scorers.values():
            scorer.refresh()
            while scorer.position.checkpoint.phase is not Phase.LIVE:
                _review(scorer)

    def play(self, events: Sequence[Event], more: int = 0) -> None:
        """Told that many `more` follow at once, it leaves their views until the last."""
        with _undisturbed(self._keys):
            for topic, scorer in self._scorers.items():
                _apply(
                    scorer, [e for e in events if projection_of(e.aggregate).topic is topic], more
                )
            pools = self._scorers[Topic.BOUTS]
            while not more and (results := pools.outbox.collect(pools.position)).entries:
                _apply(pools, results.events, more=0)
                pools.outbox.clear(results.entries)
            for scorer in () if more else self._scorers.values():
                _review(scorer)
        self.played += len(events)

    def step(self) -> float:
        """Write some of the views that are due. Gives the seconds until more are."""
        with _undisturbed(self._keys):
            for scorer in self._scorers.values():
                scorer.step()
        return min(self._summariser.step(), *(one.idle_for() for one in self._scorers.values()))

    def beat(self) -> None:
        states = dict.fromkeys(STATUS_FIELDS.values(), "live")
        self._store.run(status_commands(self._keys, states, time.time_ns() // 1_000_000))

    def _clear(self) -> None:
        """Only an earlier replay is ever deleted, whichever release played it."""
        (checkpoint,) = self._store.run([("HGET", self._keys.checkpoints, Topic.ROUNDS)])
        found = [key for page in scan(self._store, self._keys.view("")) for key in page]
        if found and orjson.loads(checkpoint or "{}").get("log") != NO_LOG:
            raise Misconfigured(
                f"namespace {self._keys.namespace} holds something other than a replay: "
                "choose another with --into"
            )
        # The checkpoint goes last, so that if this is cut short it is still known as a replay.
        for page in pages(sorted(found, key=lambda key: key == self._keys.checkpoints)):
            self._store.run([self._delete(key) for key in page])

    def _delete(self, key: str) -> Command:
        return ("UNLINK", key) if key.startswith(self._keys.private) else ("SHOW", key, b"")


def _apply(scorer: Scorer, events: Sequence[Event], more: int) -> None:
    start, now_ms = scorer.position.cursors.get(0, 0), time.time_ns() // 1_000_000
    # A reading of the round clock counts from when it is played.
    events = [e.model_copy(update={"at": now_ms}) if e.type == "clock_set" else e for e in events]
    records = [Record(now_ms, 0, at, dump_event(event)) for at, event in enumerate(events, start)]
    scorer.apply(Batch(0, start, start + len(events), start + len(events) + more, records))


def _review(scorer: Scorer) -> None:
    """Tell it that it has read all there is."""
    watermarks = Watermarks(NO_LOG, identity=NO_LOG, ends=scorer.position.cursors)
    scorer.review(watermarks, scorer.position, partitions={0})


@contextmanager
def _undisturbed(keys: Keys) -> Iterator[None]:
    try:
        yield
    except Conflict:
        raise Unavailable(f"another replay or a wipe has taken over {keys.namespace}") from None
