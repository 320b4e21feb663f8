"""Readers that judge what they are shown. The feed corrects nothing, so no score may ever fall."""

import json
import threading
import time
from contextlib import suppress
from functools import lru_cache

import redis

from roundcast.errors import RoundcastError
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.streams import wiring
from roundcast.wp_tables.library import Library
from tests.chaos.feed import HELD, ROUNDS, SEASONS, events_of
from tests.promises.stored import VERSION_1
from tests.service.readers import Overlay
from tests.streams.feeds import as_events

TABLES = VERSION_1 / "tables"
RULES = Rules(Library(TABLES))
POLL_S = 0.1


class Exposure:
    """The longest that any one wrong thing was on show while it was called live."""

    def __init__(self):
        self._worst = 0, "nothing"
        self._since = {}

    def note(self, wrong_and_live):
        now = time.monotonic()
        self._since = {wrong: self._since.get(wrong, now) for wrong in wrong_and_live}
        for wrong, since in self._since.items():
            self._worst = max(self._worst, (now - since, wrong))

    def take(self):
        """The seconds and the thing, since this was last called."""
        worst, self._worst = self._worst, (0, "nothing")
        return worst


class Witness(threading.Thread):
    def __init__(self, settings):
        super().__init__(daemon=True)
        self.server = wiring.redis_server(settings)
        self.offences = []
        self.finish = threading.Event()

    def run(self):
        while not self.finish.is_set():
            with suppress(redis.RedisError, OSError, RoundcastError):
                connection = self.server.connection()
                try:
                    self.watch(connection)
                finally:
                    connection.disconnect()
            self.lose_sight()
            time.sleep(0.02)

    def lose_sight(self):
        pass


class Subscriber(Witness):
    """Hears every version of every match."""

    def __init__(self, settings):
        super().__init__(settings)
        self.rounds = {}
        self.turns = dict.fromkeys(SEASONS, 0)

    def watch(self, connection):
        connection.send_command("PSUBSCRIBE", "roundcast:seasons:*:matches:*")
        while not self.finish.is_set():
            if not connection.can_read(1):
                connection.send_command("PING")  # Only sending notices a failover.
            elif (message := connection.read_response())[0] == b"pmessage":
                self._see(message[2], json.loads(message[3]))

    def _see(self, key, view):
        rounds = {row["round"] for row in view["timeline"]} if view else set()
        if not rounds >= self.rounds.get(key, set()):
            self.offences.append(f"{key} went back from {self.rounds[key]} to {rounds}")
        self.rounds[key] = rounds
        if rounds and view["season"] == HELD:
            self.offences += [f"held round {number} was shown" for number in rounds - {1}]
        elif rounds:
            turns = int(view["match_id"]) * ROUNDS + max(rounds)
            self.turns[view["season"]] = max(turns, self.turns[view["season"]])


class Poller(Witness):
    """Reads `status` with each season's last two matches, and compares them with the feed."""

    def __init__(self, settings, feed):
        super().__init__(settings)
        self.feed = feed
        self.exposure = Exposure()
        self.live_polls = 0

    def watch(self, connection):
        while not self.finish.wait(POLL_S):
            turns = self.feed.turns
            latest = (turns - 1) // ROUNDS
            matches = [(one, m) for one in SEASONS for m in (latest - 1, latest) if m >= 0]
            keys = [f"roundcast:seasons:{season}:matches:{match}" for season, match in matches]
            connection.send_command("MGET", "roundcast:status", *keys)
            status, *views = connection.read_response()
            is_live = status and json.loads(status)["seasons"] == "live"
            self.live_polls += bool(is_live)
            seen = zip(matches, views, strict=True) if is_live else ()
            self.exposure.note([w for match, view in seen for w in _wrongs(*match, view, turns)])

    def lose_sight(self):
        self.exposure.note([])


def _wrongs(season, match, view, turns):
    shown, is_right = _judge(season, match, view)
    acknowledged = set(range(1, min(ROUNDS, turns - match * ROUNDS) + 1))
    yield from (f"{season}, match {match} lacks round {one}" for one in acknowledged - shown)
    if not is_right:
        yield f"{season}, match {match} differs from the log's"


@lru_cache(maxsize=100)
def _judge(season, match, stored):
    """The rounds that a view has, and whether it is the plain fold of those."""
    view = json.loads(stored or "null")
    shown = {row["round"] for row in view["timeline"]} if view else set()
    if 1 not in shown:  # Its schedule comes with round 1, which is then missed.
        return shown, True
    events = [one for number in shown for one in events_of(season, match * ROUNDS + number - 1)]
    return shown, view == score(as_events(*events), RULES)[f"seasons/{season}/matches/{match}"]


class Viewer(Overlay):
    """An overlay on one season's results, by way of the web server."""

    PATH = f"seasons/{SEASONS[1]}/matches"

    def __init__(self, url, feed):
        super().__init__(url, self.PATH)
        self.feed = feed
        self.exposure = Exposure()
        self.offences = []
        self.turns = 0

    def __enter__(self):
        threading.Thread(target=self._keep_judging, daemon=True).start()
        return super().__enter__()

    def hear(self, message):
        self.state = message.get("state", self.state)
        if "view" in message:
            matches = message["view"]["matches"] if message["view"] else []
            turns = sum(match["home_score"] + match["away_score"] for match in matches)
            if turns < self.turns:
                self.offences.append(f"an overlay went back from {self.turns} rounds to {turns}")
            self.turns = turns

    def _keep_judging(self):
        while not self._finish.wait(POLL_S):
            missing = range(self.turns, self.feed.turns) if self.state == "live" else ()
            self.exposure.note([f"an overlay lacks turn {turn}" for turn in missing])
