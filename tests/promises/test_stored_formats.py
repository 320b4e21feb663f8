"""The files in version_*/ are what users already have. Never edit one to make a test pass."""

import gzip
import json
import re
import shutil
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
from tests.harness import Faust, Serve, wait_until
from tests.promises.stored_state import (
    APPENDED_MS,
    KEYS,
    VERSION_1,
    VERSION_2,
    Agent,
    load_state,
    on_topic,
    records,
    records_of_all_versions,
    rules,
    state_file,
)
from tests.promises.version_2.results import AHEAD_WITH_ONE_LEFT, LATER_RESULTS, RESULTS

RAISE_THE_VERSION = (
    "the stored state or a view has changed: raise STATE_VERSION in streams/state/checkpoint.py, "
    "then run `python -m tests.promises.stored_state`"
)
READER = """
from roundcast.streams.agent_app import AgentApp
app = AgentApp("reader")

@app.agent(app.round_results)
async def rounds(events):
    async for event in events:
        print(f"saw {event.type}")
"""


@pytest.fixture
def tables(tmp_path):
    folder = shutil.copytree(VERSION_1 / "tables", tmp_path / "tables")
    packed = (VERSION_2 / "even-rounds.json.gz").read_bytes()
    (folder / "even-rounds.json").write_bytes(gzip.decompress(packed))
    return folder


def restore_log(version, folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "log.sqlite")) as database:
        database.executescript((version / "log.sql").read_text(encoding="utf-8"))


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def part_of(whole, like):
    """Without the fields that `like` lacks, such as those added by later releases."""
    if isinstance(like, list) and len(whole) == len(like):
        return list(map(part_of, whole, like))
    if not isinstance(like, dict):
        return whole
    return {name: part_of(whole[name], value) for name, value in like.items()}


def rounded(view, places=9):
    """The last digits of `exp` and `log` depend on the machine that made the file."""
    return json.loads(view, parse_float=lambda number: round(float(number), places))


def assert_results(read_view, results):
    for path, expected in results.items():
        found = part_of(read_view(path), expected)
        assert rounded(json.dumps(found), 6) == rounded(json.dumps(expected), 6), path


@pytest.mark.parametrize("version", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_every_field_of_every_record_on_a_topic_is_still_read(version):
    for value in records(version=version):
        sent = json.loads(value)
        is_result = sent["type"] in ("bout_completed", "bout_voided")
        topic = Topic("bout-completed" if is_result else "round-results")
        event = accept(Record(APPENDED_MS, 0, 0, value), topic)
        assert part_of(json.loads(event.model_dump_json()), sent) == sent


@pytest.mark.parametrize("version", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_an_embedded_log_still_gives_every_event_in_order_and_takes_more(version, tmp_path):
    restore_log(version, tmp_path)

    roundcast.publish(map(json.loads, records("later.jsonl", version)), data=tmp_path)

    sent = records(version=version) + records("later.jsonl", version)
    expected = [parse_event(value) for topic in Topic for value in on_topic(topic, sent)]
    assert list(map(parse_event, run("dump", "--data", tmp_path).encode().splitlines())) == expected


def test_records_of_cards_channels_and_brands_still_give_their_results(tables):
    scores = roundcast.score(map(json.loads, records(version=VERSION_2)), tables=tables)
    assert_results(scores.view, RESULTS)


def test_the_service_and_a_users_agent_carry_on_from_an_embedded_log(tmp_path, tables):
    restore_log(VERSION_2, tmp_path / "data")
    later = [json.loads(value) for value in records("later.jsonl", VERSION_2)]
    with Serve(tmp_path, "--tables", tables) as serve:
        serve.wait_until_idle()
        assert_results(serve.view, RESULTS)
        before = {path: serve.view(path) for path in LATER_RESULTS}
        serve.publish(*later)
        wait_until(lambda: all(serve.view(path) != view for path, view in before.items()))
        assert_results(serve.view, LATER_RESULTS)

    # The agent had read the whole log.
    (tmp_path / "reader.py").write_text(READER)
    faust_folder = tmp_path / "roundcast.reader-data" / "v1"
    faust_folder.mkdir(parents=True)
    shutil.copy(VERSION_2 / "offsets.json", faust_folder)
    with Faust(tmp_path, "reader", "worker", options=serve.options) as agent:
        wait_until(lambda: agent.output.count("saw ") >= len(later), explain=lambda: agent.output)
    assert re.findall(r"saw (\w+)", agent.output) == [event["type"] for event in later]


def test_a_bout_table_file_still_gives_its_numbers(tables):
    def shown(lead):
        state = ["--lead", lead, "--rounds-left", 1]
        text = run("table", "show", "even-rounds", "--tables", tables, *state)
        return [float(line.split()[-1]) for line in text.splitlines()]

    assert shown(lead=1)[0] == pytest.approx(AHEAD_WITH_ONE_LEFT)
    # When level, a stoppage swings it by 0.5 and a card by 0.49. An average swing is 0.25.
    assert shown(lead=0) == pytest.approx([0.5, (2 / 8 * 0.5 + 6 / 8 * 0.49) / 0.25, 2 / 8])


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
            for value in on_topic(topic, records_of_all_versions("later.jsonl")):
                agent.apply(value)
            agent.settle()
    except Exception as error:
        error.add_note(f"If {RAISE_THE_VERSION}")
        raise

    stored = {
        KEYS.path(key.decode()): rounded(view)
        for key, view in store.data.items()
        if not key.decode().startswith(KEYS.private)
    }
    sent = records_of_all_versions() + records_of_all_versions("later.jsonl")
    plain = score(map(parse_event, sent), rules())
    expected = {path: rounded(orjson.dumps(view)) for path, view in plain.items()}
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
