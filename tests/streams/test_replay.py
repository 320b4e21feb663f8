import json

from roundcast.models.core.topics import Topic
from roundcast.streams.admin import Replay
from roundcast.streams.state import views_stand
from roundcast.streams.state.checkpoint import STATE_VERSION
from roundcast.streams.store.memory import MemoryStore
from tests.streams.agent import KEYS, rules
from tests.streams.feeds import as_events, schedule


def test_a_replay_takes_the_place_of_an_earlier_releases_and_all_its_views_may_be_served():
    store = MemoryStore()
    Replay(store, KEYS, rules()).play(as_events(schedule()))
    for topic in Topic:
        (stored,) = store.run([("HGET", KEYS.checkpoints, topic)])
        earlier = json.dumps(json.loads(stored) | {"version": STATE_VERSION - 1})
        store.run([("HSET", KEYS.checkpoints, topic, earlier)])

    Replay(store, KEYS, rules())

    seasons, checkpoints = store.run(
        [("GET", KEYS.view("seasons")), ("HMGET", KEYS.checkpoints, *Topic)]
    )
    assert json.loads(seasons)["count"] == 0
    assert [views_stand(one, store.identify()) for one in checkpoints] == [True, True]
