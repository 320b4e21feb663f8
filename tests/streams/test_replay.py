import json

from roundcast.models.core.topics import Topic
from roundcast.streams.admin import Replay
from roundcast.streams.state import views_stand
from tests.promises.stored_state import KEYS, load_state, rules, state_file


def test_a_replay_takes_the_place_of_one_from_version_1_and_all_its_views_may_be_served():
    store = load_state(state_file(1))
    (stored,) = store.run([("HGET", KEYS.checkpoints, Topic.ROUNDS)])
    of_a_replay = json.dumps(json.loads(stored) | {"log": "replay"})
    store.run([("HSET", KEYS.checkpoints, Topic.ROUNDS, of_a_replay)])

    Replay(store, KEYS, rules())

    seasons, checkpoints = store.run(
        [("GET", KEYS.view("seasons")), ("HMGET", KEYS.checkpoints, *Topic)]
    )
    assert json.loads(seasons)["count"] == 0
    assert [views_stand(one, store.identify()) for one in checkpoints] == [True, True]
