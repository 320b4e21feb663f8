"""One search over every season and pool in a store."""

import pytest

from roundcast.errors import Unavailable
from roundcast.models.core.topics import Topic
from roundcast.models.questions import SearchQuestion
from roundcast.streams.queries import Directories
from roundcast.streams.store.memory import MemoryStore
from tests.boxing.feed import bout
from tests.matches.feed import hold, pick, result, schedule, void
from tests.matchups.pools import StoredPools
from tests.streams.agent import FAR_BEHIND, KEYS, Agent


class Stored(StoredPools):
    def __init__(self):
        super().__init__()
        self.directories = Directories(self, KEYS)
        self.rounds = Agent(self, Topic.ROUNDS)
        self.rounds.settle()

    def play(self, *events):
        for event in events:
            self.rounds.apply(event.model_dump_json().encode())
        self.rounds.settle()

    def search(self, text):
        return self.directories.search(SearchQuestion(text))

    def paths(self, text):
        return [row["path"] for row in self.search(text)["results"]]


def test_a_fighter_of_one_round_a_team_and_an_athlete_are_told_apart():
    store = Stored()
    store.take(bout(0, "Ray Red", "Other"))
    store.play(schedule(1, home="Red’s Gym"), result(1, 2, home_fighter="Zoë Redd"))
    athlete, team, fighter = store.search("red")["results"]
    assert pick(athlete, "kind name") == ("athlete", "Ray Red")
    assert pick(team, "kind path season") == ("team", "seasons/2026/teams/red%27s-gym", "2026")
    assert pick(fighter, "kind id team") == ("fighter", "zoë-redd", "Red’s Gym")
    assert fighter["record"] == team["record"] == {"wins": 1, "losses": 0, "draws": 0}
    assert store.paths("red's g") == store.paths("REDS") == [team["path"]]


def test_nobody_is_found_by_a_round_that_is_held_or_void():
    store = Stored()
    store.play(schedule(), hold(0), result(1, 1))
    assert store.paths("ann") == []
    store.play(hold(None))
    assert store.paths("ann") == ["seasons/2026/fighters/ann"]
    store.play(void(1), schedule(home="Greens"))
    assert store.paths("ann") == store.paths("reds") == []


def test_a_fighter_with_an_id_is_found_by_an_earlier_name():
    store = Stored()
    store.play(schedule(), result(1, 1, home_fighter="Ann Old", home_fighter_id="7"))
    store.play(schedule(match_id="2"), result(1, 1, home_fighter_id="7", match_id="2"))
    assert [row["name"] for row in store.search("old")["results"]] == ["Ann"]


def test_more_seasons_take_no_more_round_trips_and_a_crowded_one_is_read_in_full():
    def round_trips():
        store.paths("ann")
        scripts = []
        store.on_run = scripts.append
        assert len(store.paths("ann")) > 0
        return len(scripts)

    store = Stored()
    store.play(schedule(), *(result(n, 1, away_fighter=f"Jo {n}") for n in range(1, 16)))
    with_one = round_trips()
    for name in map(str, range(30)):
        store.play(schedule(season=name), result(1, 1, season=name))
    assert round_trips() == with_one
    assert len(store.paths("jo")) == 15


def test_what_cannot_be_read_is_named_and_the_rest_is_searched():
    with pytest.raises(Unavailable):
        Directories(MemoryStore(), KEYS).search(SearchQuestion("ann"))
    store = Stored()
    store.play(schedule(), result(1, 1))
    store.rounds.apply(schedule(season="new").model_dump_json().encode(), FAR_BEHIND)
    found = store.search("ann")
    assert [row["season"] for row in found["results"]] == ["2026"]
    assert [warning.split()[0] for warning in found["warnings"]] == ["seasons/new"]
