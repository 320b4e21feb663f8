"""An agent that a test drives by hand, one record at a time."""

import math
from itertools import count

from roundcast.models.rules import Rules
from roundcast.parameter_file import load_parameters
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer, Summariser
from roundcast.streams.state import Phase
from roundcast.streams.store import Keys
from roundcast.wp_tables.library import Library
from tests.promises.stored import VERSION_1

KEYS = Keys("roundcast")
APPENDED_MS = 1_750_000_000_000
FAR_BEHIND = 1_000_000


def rules():
    return Rules(Library(VERSION_1 / "tables"), load_parameters(VERSION_1 / "params.toml"))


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
