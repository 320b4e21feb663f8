"""A relay over the views that events fold into, with a log whose clock the test moves."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack

import orjson

from roundcast.errors import Unavailable
from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import listings
from roundcast.streams.admin.logged_records import fold_arrivals
from roundcast.streams.log import Record
from roundcast.web.relay import Relay
from tests.cards.feed import RULES, ended, event, scheduled
from tests.streams.feeds import as_events

LIVE = ("live/contest", "live/bout", "live/match", "live/card", "live/tape")
TONIGHT, LAST_WEEK = "2026-03-07", "2026-02-28"
FIRST_BELL_MS = 1_772_910_000_000  # 19:00 UTC tonight.


class Gallery:
    def __init__(self):
        self.now = 0
        self.views = {"status": {"state": "live", "seasons": "live"}}
        self.matchup = {"red": {}, "blue": {}}
        self._log_ms = FIRST_BELL_MS
        self._arrivals = defaultdict(list)
        self._drafts = {}
        self._following = ExitStack()
        self.restart()

    def restart(self):
        self._following.close()
        self._watched, self.histories = {}, {}
        self.relay = Relay(self._watch, self._ask, clock=lambda: self.now)
        for path in (*LIVE, "status"):
            self._follow(path)

    def send(self, *events, after_s=1):
        self._log_ms += after_s * 1000
        parsed = as_events(*events)
        for one in parsed:
            arrivals = self._arrivals[one.aggregate]
            arrivals.append((Record(self._log_ms, 0, len(arrivals), dump_event(one)), one))
        for aggregate in {one.aggregate for one in parsed}:
            self._drafts[aggregate] = fold_arrivals(aggregate, self._arrivals[aggregate], RULES)
        self.views = {"status": self.views["status"], **self._folded()}
        # As in the store, a contest's own view comes before the listings.
        for path in sorted(self._watched, key=lambda path: -path.count("/")):
            self.tell(path)

    def tell(self, path):
        self._watched[path](orjson.dumps(self.views.get(path)))

    def view(self, path):
        return orjson.loads((self.histories.get(path) or self._follow(path)).latest.body)

    def on_air(self, path="live/contest"):
        if view := self.view(path):
            view = view.get("bout", view)
            return f"{view.get('card', 'match')} {view.get('bout_id') or view['match_id']}"
        return None

    def _folded(self):
        views, entries = {}, defaultdict(dict)
        for draft in self._drafts.values():
            views |= draft.views
            for (listing, key), entry in draft.entries.items():
                entries[listing][key] = entry
        return views | {
            path: one.view(entries[path]) for path, one in listings(Topic.ROUNDS).items()
        }

    def _follow(self, path):
        following = self.relay.following([path], lambda body: None)
        [self.histories[path]] = self._following.enter_context(following)
        return self.histories[path]

    def _watch(self, path, notify):
        self._watched[path] = notify
        self.tell(path)
        return lambda: self._watched.pop(path)

    async def _ask(self, question):
        if self.matchup is None:
            raise Unavailable("the pool is being remade")
        return self.matchup


async def answers():
    """Let a tape ask for its matchup."""
    for _ in range(5):
        await asyncio.sleep(0)


def card_of(bouts, card="night", date=TONIGHT, pool=None):
    return [scheduled(card=card, bout_id=bout, date=date, pool=pool) for bout in bouts]


def bell(bout, card="night"):
    return event("bout_started", card, bout)


def knockout(bout, card="night"):
    return ended("red", "ko", round=1, card=card, bout_id=bout)


def match_of(*rounds, date=TONIGHT, match_id="6", season="2026"):
    """Scheduled for two rounds. Sending its schedule again changes nothing."""
    ids = {"season": season, "match_id": match_id}
    schedule = {"type": "match_scheduled", "home": "A", "away": "B", "rounds": 2, "date": date}
    result = {"type": "round_result", "home_points": 1, "away_points": 0}
    return [schedule | ids, *(result | ids | {"round": number} for number in rounds)]
