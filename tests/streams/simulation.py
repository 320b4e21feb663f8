"""The production scorer on a store that fails, forgets and is raced for, all decided by a seed."""

import copy
import json
from contextlib import suppress
from random import Random

import orjson

from roundcast.errors import BadInput, Unavailable
from roundcast.models.core.activity import activity_path
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.streams.admin.logged_records import fold_arrivals
from roundcast.streams.admin.rebuilding import Rebuild
from roundcast.streams.log import Batch, Record, Watermarks, accept
from roundcast.streams.queries import fresh_by_checkpoints
from roundcast.streams.scoring import Scorer, Summariser
from roundcast.streams.state import NeedsRebuild, Phase, read_position
from roundcast.streams.store import Conflict, Keys, Store
from roundcast.streams.store.memory import MemoryStore
from roundcast.wp_tables.library import Library
from tests.promises.stored import VERSION_1
from tests.streams.feeds import STEADY, bout_feed, match_feed

KEYS = Keys("sim")
RULES = Rules(Library(VERSION_1 / "tables"))
CHECKSUMS = RULES.tables.checksums()
STEADY_KEY = KEYS.view(f"seasons/a/matches/{STEADY}")
SEASON = "seasons/a"
PARTITIONS = range(3)


class Connection(Store):
    """Between any two calls, anything may happen to the store or to the other agents."""

    def __init__(self, world):
        self.world = world
        self.server = world.restarts

    def run(self, commands, guards=()):
        world = self.world
        if world.strikes(0.08):
            world.interrupt()
        self.identify()
        guards = [guard for guard in guards if guard.field not in world.ignored_guards]
        if world.strikes(0.01):  # A crash before the write, or a script that fails halfway.
            world.store.run(commands[: world.random.randrange(len(commands) + 1)], guards)
            raise Unavailable("cut short")
        replies = world.store.run(commands, guards)
        if world.strikes(0.01):
            raise Unavailable("the reply was lost")
        return replies

    def identify(self):
        if self.server != self.world.restarts:
            self.server = self.world.restarts
            raise Unavailable("the connection was reset")
        return str(self.server)


class Faulty(Library):
    """The tables, as the way to put a passing bug into a fold."""

    def __init__(self, world):
        super().__init__(RULES.tables.folder)
        self.world = world
        self.checksums = CHECKSUMS.copy

    def find(self, name):
        if self.world.strikes(self.world.bug_chance):
            self.world.has_met_a_bug = True
            raise Bug
        return RULES.tables.find(name)


class Bug(Exception):
    pass


class Agent:
    """Reads every partition, as one that has not heard of a rebalance would."""

    def __init__(self, world, lacks_a_table=False):
        self.world = world
        self.lacks_a_table = lacks_a_table
        rules = Rules() if lacks_a_table else Rules(Faulty(world))
        cache_bytes = world.random.choice([0, 2**20, 2**20])
        store = Connection(world)
        self.scorer = Scorer(store, KEYS, world.topic, rules, cache_bytes, clock=world.tick)
        self.summariser = Summariser(Connection(world), KEYS, rules.tables, cache_bytes, world.tick)
        self.has_position = False

    def act(self):
        world, scorer = self.world, self.scorer
        try:
            if not self.has_position or world.random.random() < 0.15:
                scorer.refresh()
                scorer.review(world.watermarks(), scorer.position, PARTITIONS)
                self.has_position = True
            elif world.random.random() < 0.6:
                scorer.apply(world.fetch(scorer.position.cursors))
            elif world.topic is Topic.BOUTS or world.random.random() < 0.5:
                scorer.step()
            else:
                self.summariser.step()
        except (Conflict, NeedsRebuild, Unavailable):
            self.has_position = False


class World:
    def __init__(self, seed, ignored_guards=()):
        self.random = Random(seed)
        self.ignored_guards = ignored_guards
        self.topic = Topic.BOUTS if seed % 3 == 0 else Topic.ROUNDS
        self.unsent = (bout_feed if self.topic is Topic.BOUTS else match_feed)(self.random)
        self.log = {partition: [] for partition in PARTITIONS}
        self.store = MemoryStore()
        self.store.on_publish = self._watch
        self.snapshot, self.restarts, self.now = {}, 0, 0.0
        self.is_stormy = True
        self.rounds_on_air = set()
        self.on_air = dict.fromkeys([STEADY_KEY, KEYS.view("seasons/a/matches")], 0)
        self.wrongs = []
        self.has_met_a_bug = False
        self.bug_chance = 0.05 if seed % 4 == 0 else 0
        self.resting = [Agent(self) for _ in range(3)]

    def play(self):
        while self.unsent:
            self._happen()
        for _ in range(20):
            self._happen()
        self.is_stormy = False
        # The first agent carries on, unless it is unfit or has met a bug that a release must mend.
        agent = self.resting[0]
        if agent.lacks_a_table or self.has_met_a_bug:
            agent = Agent(self)
        for _ in range(5000):
            agent.act()
            if self._is_idle(agent):
                return
        raise AssertionError("the agent never came to rest")

    def stored_views(self):
        stored = {key.decode(): view for key, view in self.store.data.items()}
        return {KEYS.path(k): view for k, view in stored.items() if not k.startswith(KEYS.private)}

    def arrivals(self):
        for record in sorted(record for held in self.log.values() for record in held):
            with suppress(BadInput):
                yield record, accept(record, self.topic)

    def expected_views(self):
        """The plain fold's, and how many records are bad."""
        events = [event for _, event in self.arrivals()]
        views = score(events, RULES)
        for name in (
            "rejects",
            *(
                ("live", "seasons", "cards", "air", "brands")
                if self.topic is Topic.BOUTS
                else ("pools",)
            ),
        ):
            del views[name]
        bad_records = sum(map(len, self.log.values())) - len(events)
        return {path: orjson.dumps(view) for path, view in views.items()}, bad_records

    def strikes(self, chance):
        return self.is_stormy and self.random.random() < chance

    def interrupt(self):
        for _ in range(self.random.randint(1, 6)):
            if self.resting:
                self._happen()

    def tick(self):
        self.now += self.random.choice([0, 0.0004, 0.3])
        return self.now

    def watermarks(self):
        return Watermarks(
            "sim", "sim", {partition: len(held) for partition, held in self.log.items()}
        )

    def fetch(self, cursors):
        partition = self.random.choice(PARTITIONS)
        start, held = cursors.get(partition, 0), self.log[partition]
        records = held[start : start + self.random.randint(1, 6)]
        return Batch(partition, start, start + len(records), len(held), records)

    def _happen(self):
        happenings = {
            self._act: 200,
            self._send: 50,
            self._replace_agent: 3,
            self._open_an_overlay: 15,
            self._save: 4,
            self._restore: 1,
            self._wipe: 0.5,
            self._rebuild: 0.7,
        }
        self.random.choices(list(happenings), list(happenings.values()))[0]()

    def _act(self):
        agent = self.resting.pop(self.random.randrange(len(self.resting)))
        agent.act()
        self.resting.append(agent)

    def _send(self):
        if self.unsent:
            partition = self.random.choice(PARTITIONS)
            appended_ms = 1_700_000_000_000 - len(self.unsent) // 3
            held = self.log[partition]
            held.append(Record(appended_ms, partition, len(held), self.unsent.pop(0)))

    def _replace_agent(self):
        self.resting[0] = Agent(self, lacks_a_table=self.random.random() < 0.5)

    def _save(self):
        self.snapshot = copy_of(self.store.data)

    def _restore(self):
        self.store.data = copy_of(self.snapshot)
        self.restarts += 1

    def _wipe(self):
        self.store.data = {}

    def _rebuild(self):
        with suppress(Conflict, Unavailable):
            rebuild = Rebuild(Connection(self), KEYS, self.topic, RULES)
            for partition, end in self.watermarks().ends.items():
                rebuild.absorb(Batch(partition, 0, end, end, self.log[partition][:end]))
            rebuild.switch()
            rebuild.tidy()

    def _open_an_overlay(self):
        async def ask(commands):
            info = [{"run_id": str(self.restarts)}] * (commands[0][0] == "INFO")
            return info + self.store.run(commands[len(info) :])

        try:
            fresh_by_checkpoints(KEYS, ask, list(self.on_air)).send(None)
        except StopIteration as fresh:
            for key in fresh.value:
                if points_in(self.store.data.get(key.encode(), b"null")) < self.on_air[key]:
                    self.wrongs.append(f"a new reader was given the past of {key}")

    def _watch(self, key, view):
        if key in self.on_air:
            if points_in(view) < self.on_air[key]:
                self.wrongs.append(f"a subscriber saw {key} go backwards")
            self.on_air[key] = max(self.on_air[key], points_in(view))
        if key == STEADY_KEY:
            rounds = rounds_of(view)
            if not rounds >= self.rounds_on_air:
                self.wrongs.append("a subscriber saw a match go backwards")
            self.rounds_on_air = rounds

    def _is_idle(self, agent):
        if not agent.has_position:
            return False
        position = agent.scorer.position
        queues = position.keys.backlog, position.keys.dirty, position.keys.claims
        return (
            self.store.run([("HGET", *position.guard[:2])]) == [position.guard.value]
            and position.checkpoint.phase is Phase.LIVE
            and position.checkpoint.server == str(self.restarts)
            and not any(self.store.run([("HLEN", queue) for queue in queues]))
            and KEYS.set_aside(self.topic).encode() not in self.store.data
            and not self.watermarks().lag(read_position(self.store, KEYS, self.topic).cursors)
        )


def copy_of(data):
    return {key: copy.copy(value) for key, value in data.items()}


def rounds_of(view):
    return {row["round"] for row in (json.loads(view) or {"timeline": []})["timeline"]}


def points_in(view):
    """Those of the steady match, in its own view or in its season's list."""
    view = json.loads(view) or {"matches": []}
    matches = [one for one in view.get("matches", [view]) if one["match_id"] == STEADY]
    return sum(one["home_score"] + one["away_score"] for one in matches)


def check(seed, ignored_guards=()):
    world = World(seed, ignored_guards)
    world.play()
    assert world.wrongs == []
    stored = world.stored_views()
    expected, bad_records = world.expected_views()
    assert json.loads(stored.pop("rejects"))["count"] == bad_records
    assert stored == expected
    if world.topic is Topic.ROUNDS:
        season = [
            (record, event) for record, event in world.arrivals() if event.aggregate == SEASON
        ]
        activity = fold_arrivals(SEASON, season, RULES).views[activity_path(SEASON)]
        assert world.store.data[KEYS.view(activity_path(SEASON)).encode()] == orjson.dumps(activity)
