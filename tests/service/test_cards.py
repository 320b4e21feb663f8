"""A card through the running service, and on into the careers."""

import json
import sqlite3
from contextlib import closing

import pytest
import redis

from tests.cards.feed import BOUT, cards, ended, event, scheduled, scored, stats
from tests.harness import Serve
from tests.streams.feeds import bout

IRA = "mma/pro/athletes/ira-voss"
FOUGHT = [scheduled(), *cards("rbr", "rbr", "bbr"), *map(stats, (1, 2, 3))]


@pytest.fixture(params=["embedded", "kafka"])
def serve(request, tmp_path, namespace):
    options = ["--namespace", namespace]
    if request.param == "kafka":
        kafka, store = map(request.getfixturevalue, ("kafka", "redis_server"))
        options += ["--kafka", kafka.address, "--redis", store.url]
    with Serve(tmp_path, *options) as server:
        yield server


def record(serve, path=IRA):
    serve.wait_until_idle()
    view = serve.view(path)
    return view and "{wins}-{losses}-{draws}".format_map(view["record"])


def published(serve):
    events = map(json.loads, serve.run("dump").stdout.splitlines())
    return [(one["type"], one["pool"], one.get("result")) for one in events if "from_card" in one]


def succeeds(serve, *arguments):
    done = serve.run(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_result_moves_the_careers_once_and_corrections_follow_it(serve, tmp_path, namespace):
    serve.publish(*FOUGHT)
    assert record(serve) is None
    serve.publish(ended())
    assert record(serve) == "1-0-0"
    assert serve.view("mma/pro/ranking")

    succeeds(serve, "rebuild")
    with redis.Redis.from_url(serve.redis_url) as client:
        client.delete(*client.scan_iter(f"{namespace}:*"))
    serve.wait_for(IRA)
    assert (record(serve), published(serve)) == ("1-0-0", [("bout_completed", "pro", "red")])

    serve.publish(ended("blue", revision=2))
    assert record(serve) == "0-1-0"
    serve.publish(scheduled(pool="am"))
    assert (record(serve), record(serve, "mma/am/athletes/ira-voss")) == (None, "0-1-0")
    succeeds(serve, "verify")
    (tmp_path / "log.jsonl").write_text(succeeds(serve, "dump"))
    offline = succeeds(serve, "show", "mma/am/ranking", "--json", "--from", "log.jsonl")
    assert json.loads(offline) == serve.view("mma/am/ranking")

    serve.publish(event("bout_cancelled"))
    assert record(serve, "mma/am/athletes/ira-voss") is None
    serve.publish(bout("1", "Ira Voss", "Sam Ode", "mma", result="draw"))
    assert record(serve) == "0-0-1"
    succeeds(serve, "verify")
    assert "result: red -> blue" in succeeds(serve, "audit", BOUT)


def test_a_correction_follows_a_result_that_came_from_another_log(tmp_path):
    copied = bout("1", "Ira Voss", "Sam Ode", "mma", from_card="night", revision=5000)
    with Serve(tmp_path) as serve:
        serve.publish(copied)
        assert record(serve) == "1-0-0"
        serve.publish(*FOUGHT, ended("blue"))
        assert record(serve) == "0-1-0"


def test_a_result_that_is_not_the_cards_is_put_right_unasked(tmp_path):
    with Serve(tmp_path) as serve:
        serve.publish(*FOUGHT, ended())
        assert record(serve) == "1-0-0"
        forged = bout("1", "Ira Voss", "Sam Ode", "mma", from_card="night", result="blue")
        serve.publish(forged | {"revision": 5000})
        assert record(serve) == "1-0-0"
        succeeds(serve, "verify")


def test_the_officials_tally_needs_the_token(tmp_path):
    with Serve(tmp_path, "--token", "secret") as serve:
        serve.publish(*FOUGHT, scored(1, judge=4))
        serve.wait_until_idle()
        status, body = serve.request(f"/v1/tally/{BOUT}")
        tally = json.loads(body)
        assert (status, tally["result"], tally["decision"]) == (200, "red", "split")
        assert "judge 4 is beyond the panel" in tally["warnings"][0]
        assert (serve.view(BOUT)["totals"], serve.view(BOUT)["warnings"]) == ([], [])
        assert serve.request("/v1/tally/cards/night/bouts/2")[0] == 404
        serve._given.clear()
        assert serve.request(f"/v1/tally/{BOUT}")[0] == 401


def test_verify_names_a_result_that_is_not_the_cards(tmp_path):
    with Serve(tmp_path) as serve:
        serve.publish(*FOUGHT, ended())
        assert record(serve) == "1-0-0"
        serve.publish(bout("last"))  # A change to the last record is taken for a lost tail.
        serve.wait_until_idle()
        with closing(sqlite3.connect(serve.data / "log.sqlite")) as log, log:
            log.execute(
                "UPDATE records SET value = CAST(replace(value, '03-07', '03-08') AS BLOB) "
                "WHERE CAST(value AS TEXT) LIKE '%from_card%'"
            )
        done = serve.run("verify")
        assert done.returncode == 1
        assert 'cards/night, 1: its result in mma/pro has date "2026-03-08", and' in done.stdout
