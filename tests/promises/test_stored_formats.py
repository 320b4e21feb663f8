"""The files in version_*/ are what users already have. Never edit one to make a test pass."""

import gzip
import json
import re
import shutil
import tomllib

import pytest
from click.testing import CliRunner

import roundcast
from roundcast.cli import main
from roundcast.models.codec import parse_event
from roundcast.models.core.topics import Topic
from roundcast.streams.log import Record, accept
from tests.harness import Faust, Serve, wait_until
from tests.promises.stored import (
    APPENDED_MS,
    VERSION_1,
    VERSION_2,
    VERSION_3,
    assert_results,
    part_of,
    records,
    restore_log,
    topic_of,
)
from tests.promises.version_2.results import AHEAD_WITH_ONE_LEFT, LATER_RESULTS, RESULTS
from tests.promises.version_3 import results as version_3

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


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("version", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_every_field_of_every_record_on_a_topic_is_still_read(version):
    for value in records(version):
        sent = json.loads(value)
        event = accept(Record(APPENDED_MS, 0, 0, value), Topic(topic_of(sent)))
        assert part_of(json.loads(event.model_dump_json()), sent) == sent


@pytest.mark.parametrize("version", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_an_embedded_log_still_gives_every_event_in_order_and_takes_more(version, tmp_path):
    restore_log(version, tmp_path)

    roundcast.publish(map(json.loads, records(version, "later.jsonl")), data=tmp_path)

    sent = records(version) + records(version, "later.jsonl")
    expected = [
        parse_event(one) for topic in Topic for one in sent if topic_of(json.loads(one)) == topic
    ]
    assert list(map(parse_event, run("dump", "--data", tmp_path).encode().splitlines())) == expected


def test_records_of_cards_channels_and_brands_still_give_their_results(tables):
    scores = roundcast.score(map(json.loads, records(VERSION_2)), tables=tables)
    assert_results(scores.view, RESULTS)


def test_the_service_and_a_users_agent_carry_on_from_an_embedded_log(tmp_path, tables):
    restore_log(VERSION_2, tmp_path / "data")
    later = [json.loads(value) for value in records(VERSION_2, "later.jsonl")]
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


def test_a_log_with_a_hold_and_a_cards_corrected_result_opens_whole(tmp_path):
    restore_log(VERSION_3, tmp_path / "data")
    options = ["--tables", VERSION_1 / "tables", "--params", VERSION_3 / "params.toml"]
    with Serve(tmp_path, *options) as serve:
        serve.wait_until_idle()
        assert_results(serve.view, version_3.RESULTS)

        serve.publish(*map(json.loads, records(VERSION_3, "later.jsonl")))
        serve.wait_until_idle()
        assert_results(serve.view, version_3.LATER_RESULTS)
        assert serve.run("verify").returncode == 0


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


@pytest.mark.parametrize("version", [VERSION_1, VERSION_3], ids=["1", "3"])
def test_every_value_of_a_parameter_file_is_still_in_force(version):
    file = version / "params.toml"
    given = tomllib.loads(file.read_text(encoding="utf-8"))
    del given["format_version"]
    assert part_of(tomllib.loads(run("params", "--params", file)), given) == given
