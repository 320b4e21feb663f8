"""The files in version_1/ are what users already have. Never edit one to make a test pass."""

import json
import sqlite3
import tomllib
from contextlib import closing

import orjson
import pytest
from click.testing import CliRunner

import roundcast
from roundcast.cli import main
from roundcast.models.codec import parse_event
from roundcast.models.core.topics import Topic
from roundcast.models.scoring import score
from roundcast.streams.log import Record, accept
from roundcast.streams.state import NeedsRebuild, checkpoint
from roundcast.streams.state.checkpoint import STATE_VERSION
from tests.promises.stored_state import (
    APPENDED_MS,
    KEYS,
    VERSION_1,
    Agent,
    load_state,
    on_topic,
    records,
    rules,
    state_file,
)

RAISE_THE_VERSION = (
    "the stored state or a view has changed: raise STATE_VERSION in streams/state/checkpoint.py, "
    "then run `python -m tests.promises.stored_state`"
)


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def part_of(whole, like):
    """Without the fields that `like` lacks, such as those added by later releases."""
    if not isinstance(like, dict):
        return whole
    return {name: part_of(whole[name], value) for name, value in like.items()}


def to_nine_places(view):
    """The last digits of `exp` and `log` depend on the machine that made the file."""
    return json.loads(view, parse_float=lambda number: round(float(number), 9))


def test_every_field_of_every_record_on_a_topic_is_still_read():
    for value in records():
        sent = json.loads(value)
        topic = Topic("bout-completed" if "bout_id" in sent else "round-results")
        event = accept(Record(APPENDED_MS, 0, 0, value), topic)
        assert part_of(json.loads(event.model_dump_json()), sent) == sent


def test_an_embedded_log_still_gives_every_event_in_order_and_takes_more(tmp_path):
    with closing(sqlite3.connect(tmp_path / "log.sqlite")) as database:
        database.executescript((VERSION_1 / "log.sql").read_text(encoding="utf-8"))

    roundcast.publish(map(json.loads, records("later.jsonl")), data=tmp_path)

    sent = records() + records("later.jsonl")
    expected = [parse_event(value) for topic in Topic for value in on_topic(topic, sent)]
    assert list(map(parse_event, run("dump", "--data", tmp_path).encode().splitlines())) == expected


def test_a_table_file_still_gives_its_numbers():
    # Each round goes by one point, either way with even chances, and an average swing is 0.25.
    table = roundcast.load_table("coin-toss", tables=VERSION_1 / "tables")
    assert (table.name, table.rounds, table.margins) == ("coin-toss", 3, {-1: 0.5, 1: 0.5})
    assert table.win_probability(lead=-1, rounds_left=1) == 0.5 * 0.5  # A draw counts as half.
    assert table.win_probability(lead=2, rounds_left=2) == 1 - 0.25 * 0.5
    assert table.leverage(lead=0, rounds_left=1) == 0.5 / 0.25


def test_every_value_of_a_parameter_file_is_still_in_force():
    file = VERSION_1 / "params.toml"
    given = tomllib.loads(file.read_text(encoding="utf-8"))
    del given["format_version"]
    assert part_of(tomllib.loads(run("params", "--params", file)), given) == given


def test_stored_state_of_this_version_carries_on_without_the_log():
    assert state_file(STATE_VERSION).exists(), "run `python -m tests.promises.stored_state`"
    try:
        store = load_state(state_file(STATE_VERSION))
        for topic in Topic:
            agent = Agent(store, topic)
            agent.settle()
            for value in on_topic(topic, records("later.jsonl")):
                agent.apply(value)
            agent.settle()
    except Exception as error:
        error.add_note(f"If {RAISE_THE_VERSION}")
        raise

    stored = {
        KEYS.path(key.decode()): to_nine_places(view)
        for key, view in store.data.items()
        if not key.decode().startswith(KEYS.private)
    }
    plain = score(map(parse_event, records() + records("later.jsonl")), rules())
    expected = {path: to_nine_places(orjson.dumps(view)) for path, view in plain.items()}
    assert stored.pop("rejects")["count"] == len(Topic)
    del expected["rejects"]
    assert stored == expected, RAISE_THE_VERSION


@pytest.mark.parametrize("topic", Topic)
def test_stored_state_of_an_earlier_version_is_left_alone_until_a_rebuild(topic, monkeypatch):
    monkeypatch.setattr(checkpoint, "STATE_VERSION", max(2, STATE_VERSION))
    store = load_state(state_file(1))
    with pytest.raises(NeedsRebuild, match=r"state version 1\b.*roundcast rebuild"):
        Agent(store, topic)
    assert store.data == load_state(state_file(1)).data
