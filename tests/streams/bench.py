"""Both lanes on a store in memory that counts its calls, with a clock that makes all work due."""

import json
import math

from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer, Summariser
from roundcast.streams.state import Phase
from roundcast.streams.store import Keys
from roundcast.streams.store.memory import MemoryStore

KEYS = Keys("test")
AFTER_ALL_MS = 4_000_000_000_000


class Bench(MemoryStore):
    def __init__(self, rules=None, topic=Topic.ROUNDS):
        super().__init__()
        self.rules, self.topic = rules or Rules(), topic
        self.calls, self.published, self.end, self.now = 0, [], 0, 0.0
        self.on_publish = lambda key, _view: self.published.append(KEYS.path(key))
        self.restart()

    def run(self, commands, guards=()):
        self.calls += 1
        return super().run(commands, guards)

    def restart(self, cache_bytes=2**27):
        self.scorer = Scorer(self, KEYS, self.topic, self.rules, cache_bytes, clock=self.tick)
        self.summariser = Summariser(self, KEYS, self.rules.tables, cache_bytes, self.tick)
        self.scorer.refresh()
        self.review()
        while self.scorer.position.checkpoint.phase is not Phase.LIVE:
            self.review()

    def review(self):
        self.scorer.review(Watermarks("t", "t", {0: self.end}), self.scorer.position, {0})

    def send(self, events):
        start, self.end = self.end, self.end + len(events)
        records = [
            Record(AFTER_ALL_MS + at, 0, at, dump_event(event))
            for at, event in enumerate(events, start)
        ]
        self.calls, self.published = 0, []
        self.scorer.apply(Batch(0, start, self.end, self.end, records))

    def view(self, path):
        return json.loads(self.data.get(KEYS.view(path).encode(), "null"))

    def check(self, events):
        for path, view in score(events, self.rules).items():
            if path.startswith("seasons"):
                assert self.view(path) == view

    def settle(self):
        while self.scorer.idle_for() < math.inf:
            self.scorer.step()
        while self.summariser.step() < math.inf:
            pass

    def tick(self):
        self.now += 1
        return self.now
