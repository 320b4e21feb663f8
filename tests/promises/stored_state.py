"""The store as a worker left it in mid-stream, in a file for each `STATE_VERSION`.

After raising that number, write its file with `python -m tests.promises.stored_state`.
The file of a version that has been released is never written again.
"""

import json
import math
from itertools import count
from pathlib import Path

from roundcast.models.codec import parse_event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.models.rules import Rules
from roundcast.parameter_file import load_parameters
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer, Summariser
from roundcast.streams.state import Phase
from roundcast.streams.state.checkpoint import STATE_VERSION
from roundcast.streams.store import Keys
from roundcast.streams.store.memory import MemoryStore
from roundcast.wp_tables.library import Library

VERSION_1 = Path(__file__).with_name("version_1")
VERSION_2 = Path(__file__).with_name("version_2")
KEYS = Keys("roundcast")
APPENDED_MS = 1_750_000_000_000
FAR_BEHIND = 1_000_000


def state_file(version):
    return Path(__file__).with_name(f"version_{version}") / "state.json"


def rules():
    return Rules(Library(VERSION_1 / "tables"), load_parameters(VERSION_1 / "params.toml"))


def records(name="records.jsonl", version=VERSION_1):
    return (version / name).read_bytes().splitlines()


def records_of_all_versions(name="records.jsonl"):
    return records(name, VERSION_2) + records(name, VERSION_1)


def on_topic(topic, values):
    return [value for value in values if projection_of(parse_event(value).unit).topic is topic]


class Agent:
    """A scorer on one partition, with a clock that makes all deferred work due."""

    def __init__(self, store, topic):
        self.scorer = Scorer(store, KEYS, topic, rules(), clock=count().__next__)
        self.summariser = Summariser(store, KEYS, rules().tables, clock=count().__next__)
        self.scorer.refresh()

    @property
    def cursor(self):
        return self.scorer.position.cursors.get(0, 0)

    def apply(self, value, more=0):
        at = self.cursor
        self.scorer.apply(Batch(0, at, at + 1, at + 1 + more, [Record(APPENDED_MS, 0, at, value)]))

    def settle(self):
        scorer = self.scorer
        while scorer.position.checkpoint.phase is not Phase.LIVE or scorer.idle_for() < math.inf:
            scorer.review(Watermarks("topic", "log", {0: self.cursor}), scorer.position, {0})
            scorer.step()
            self.summarise()
        self.summarise()

    def summarise(self):
        while self.summariser.step() < math.inf:
            pass


def make_state():
    """It ends with work left of both kinds: views to follow, and a fact not yet folded."""
    store = MemoryStore()
    for topic in Topic:
        agent = Agent(store, topic)
        *settled, folded, absorbed = on_topic(topic, records_of_all_versions())
        for value in [b"not an event", *settled]:
            agent.settle()
            agent.apply(value)
        agent.settle()
        agent.apply(folded)
        agent.apply(absorbed, more=FAR_BEHIND)
    return store


def save_state(store, file):
    file.parent.mkdir(exist_ok=True)
    text = json.dumps(_as_text(store.data), indent=1, sort_keys=True)
    file.write_text(text + "\n", encoding="utf-8")


def load_state(file):
    store = MemoryStore()
    store.data = _as_stored(json.loads(file.read_bytes()))
    return store


def _as_text(value):
    if isinstance(value, dict):
        return {_as_text(key): _as_text(one) for key, one in value.items()}
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value


def _as_stored(value):
    if isinstance(value, str):
        return value.encode(errors="surrogateescape")
    if any(isinstance(score, float) for score in value.values()):  # A sorted set.
        return value
    return {_as_stored(key): _as_stored(one) for key, one in value.items()}


if __name__ == "__main__":
    save_state(make_state(), state_file(STATE_VERSION))
