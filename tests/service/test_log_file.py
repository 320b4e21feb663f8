"""The embedded log's file, lost, replaced, damaged or out of room."""

import json
import re
import resource
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.harness import Process, Serve, roundcast, wait_until
from tests.streams.feeds import as_lines, bout, result, schedule

MATCH = "seasons/2026/matches/6"
PAGE_BYTES = 4096


def post(serve, *events):
    status, body = serve.request("/v1/events", json.dumps(events).encode())
    return status, json.loads(body)


def dumped(data):
    dump = roundcast("dump", "--data", data)
    return dump, [json.loads(line) for line in dump.stdout.splitlines()]


def back_up(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def wait_until_not_live(serve):
    serve.wait_for("status", lambda status: status["state"] != "live")
    assert serve.request("/healthz")[0] == 503


def delete(data, _earlier):
    (data / "log.sqlite").unlink()


def copy_over(data, earlier):
    for name in ("log.sqlite", "log.sqlite-wal"):
        shutil.copyfile(earlier / name, data / name)


@pytest.mark.parametrize("mishap", [delete, copy_over])
def test_a_log_that_is_lost_under_a_server_takes_no_more_events(tmp_path, mishap):
    with Serve(tmp_path) as serve:
        serve.publish(schedule(), result(1))
        earlier = shutil.copytree(serve.data, tmp_path / "earlier")
        serve.publish(result(2))
        serve.wait_for(MATCH, lambda match: match["home_score"] == 2)
        mishap(serve.data, earlier)
        status, answer = post(serve, result(3))
        assert status == 503
        assert "deleted or replaced" in answer["error"]
        wait_until_not_live(serve)
        assert serve.health()["state"] == "log_down"


def test_a_log_renamed_over_ours_is_refused_and_both_stay_whole(tmp_path):
    with Serve(tmp_path) as serve:
        log, moved = serve.data / "log.sqlite", tmp_path / "moved"
        serve.publish(schedule(), result(1))
        back_up(log, tmp_path / "backup")
        serve.publish(result(2))
        moved.mkdir()
        log.rename(moved / log.name)
        (tmp_path / "backup").rename(log)
        assert post(serve, result(3))[0] == 503
        wait_until_not_live(serve)
    assert [len(dumped(folder)[1]) for folder in (serve.data, moved)] == [2, 3]


def test_upkeep_through_sqlite_is_no_fault_but_a_restore_is_noticed(tmp_path):
    with Serve(tmp_path) as serve:
        log = serve.data / "log.sqlite"
        serve.publish(schedule(), result(1))
        back_up(log, tmp_path / "backup")
        for number, upkeep in enumerate(["PRAGMA wal_checkpoint", "VACUUM"], start=2):
            with closing(sqlite3.connect(log)) as database:
                database.execute(upkeep)
            serve.publish(result(number))
        serve.wait_for(MATCH, lambda match: match["home_score"] == 3)

        # A history as long as ours, so that no cursor is past its end.
        other = tmp_path / "other"
        other.mkdir()
        (tmp_path / "backup").rename(other / log.name)
        roundcast("publish", "-", "--data", other, stdin=as_lines([result(5), result(6)]))
        before = len(serve.output)
        back_up(other / log.name, log)
        wait_until(lambda: "round-results: " in serve.output[before:], timeout=30)


@pytest.fixture(scope="module")
def sound_log(tmp_path_factory):
    data = tmp_path_factory.mktemp("sound")
    events = [result(1, match_id=str(number)) for number in range(600)]
    roundcast("publish", "-", "--data", data, stdin=as_lines(events))
    return data / "log.sqlite"


def zero_a_page(sound_log, data, holding):
    """Gives the matches that were on it."""
    content = bytearray(sound_log.read_bytes())
    start = content.rindex(holding) // PAGE_BYTES * PAGE_BYTES
    page = slice(start, start + PAGE_BYTES)
    lost = {found.decode() for found in re.findall(rb'"match_id":"(\d+)"', content[page])}
    content[page] = bytes(PAGE_BYTES)
    (data / "log.sqlite").write_bytes(content)
    return lost


@pytest.mark.parametrize(
    ("holding", "loss"),
    [
        (b'"match_id":"300"', "Could not read {} records, appended from 20"),
        (b'"match_id":"599"', "Could not read the last records"),
        (b"round-results\x01\x8c\x01\x8d", "No record was lost"),
    ],
    ids=["middle", "end", "index"],
)
def test_dump_saves_all_but_a_zeroed_page_and_fails(sound_log, tmp_path, holding, loss):
    lost = zero_a_page(sound_log, tmp_path, holding)
    dump, events = dumped(tmp_path)
    assert [one["match_id"] for one in events] == [str(n) for n in range(600) if str(n) not in lost]
    assert dump.returncode == 1
    assert loss.format(len(lost)) in dump.stderr


def test_serve_refuses_a_zeroed_page_that_it_would_not_have_read(tmp_path):
    with Serve(tmp_path) as serve:
        serve.publish(*(result(1, match_id=str(number)) for number in range(100)))
        serve.wait_until_idle()
    dumped(serve.data)  # The last to close the log leaves it in one file.
    zero_a_page(serve.data / "log.sqlite", serve.data, b'"match_id":"50"')
    with Process(tmp_path, "serve", "--data", serve.data, "--port", 0) as again:
        wait_until(lambda: again.process.poll() is not None or "ready" in again.output)
    assert again.process.returncode == 1
    [line] = again.output.splitlines()
    assert "is damaged" in line
    assert "roundcast dump" in line


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_request_that_fills_the_disk_leaves_nothing_on_either_topic(tmp_path):
    with Serve(tmp_path) as serve:
        serve.publish(schedule())
        _, unlimited = resource.prlimit(serve.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(serve.process.pid, resource.RLIMIT_FSIZE, (200_000, unlimited))
        assert post(serve, result(1), *(bout(f"b{number}") for number in range(2000)))[0] == 503
        assert [event["type"] for event in dumped(serve.data)[1]] == ["match_scheduled"]
