"""What every peer in Python is told, and the piece of Roundcast that they share: the match fold."""

import argparse
import os
import time

import orjson

from roundcast.models.codec import parse_event
from roundcast.models.matches.match import match_view
from roundcast.models.matches.match_facts import read_match
from roundcast.streams.store import Keys
from roundcast.wp_tables.library import Library

_parser = argparse.ArgumentParser()
for _name in ("kafka", "redis", "topic", "namespace"):
    _parser.add_argument(_name)
_parser.add_argument("events", type=int, help="Stop after this many. 0 runs live, for ever.")
ARGUMENTS = _parser.parse_args()
KEYS = Keys(ARGUMENTS.namespace)
TABLES = Library()
GC_THRESHOLD = 50_000
"""By default Python would spend much of a replay looking for cycles."""


def match_key(event):
    return KEYS.view(f"{event.aggregate}/matches/{event.match_id}")


def absorb(facts, event, raw):
    """`facts` maps each fact of a match to its standing revision and JSON."""
    if event.revision >= facts.get(event.fact, (0,))[0]:
        facts[event.fact] = (event.revision, raw.decode())


def view_of(facts):
    events = [parse_event(raw.encode()) for _, raw in facts.values()]
    season, match_id = events[0].season, events[0].match_id
    return orjson.dumps(match_view(season, match_id, read_match(events, TABLES)))


class Stopwatch:
    """Prints the seconds from the first event read to the last one done, and exits."""

    started = None
    events = 0

    def start(self):
        self.started = self.started or time.perf_counter()

    def count(self, events):
        self.events += events
        if 0 < ARGUMENTS.events <= self.events:
            print(time.perf_counter() - self.started, flush=True)
            os._exit(0)
