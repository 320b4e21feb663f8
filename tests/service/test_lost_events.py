"""An acknowledged event counts, or the service says that it does not."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import redis

from scripts.servers import Kafka, Redis
from tests.harness import Serve, wait_until
from tests.service.plain_clients import begin_transaction, send
from tests.streams.feeds import as_lines, result, schedule

MATCH = "seasons/2026/matches/6"
NEWER_RELEASE = {"PYTHONPATH": str(Path(__file__).with_name("weigh_ins"))}


def rounds(serve):
    return [row["round"] for row in serve.view(MATCH)["timeline"]]


def score(serve, *numbers):
    serve.publish(*map(result, numbers))
    serve.wait_until_idle()


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def test_an_embedded_log_restored_and_grown_again_gives_only_what_it_holds(tmp_path):
    with Serve(tmp_path) as serve:
        serve.publish(schedule())
        score(serve, 1, 2)
        copy_database(serve.data / "log.sqlite", tmp_path / "backup")
        score(serve, 3, 4)
        serve.stop()
        copy_database(tmp_path / "backup", serve.data / "log.sqlite")
        serve.run("publish", "-", stdin=as_lines(map(result, (5, 6, 7))))
        serve.start()
        serve.wait_until_idle()
        assert rounds(serve) == [1, 2, 5, 6, 7]


def test_a_topic_restored_and_grown_again_stays_refused_until_a_rebuild(tmp_path):
    with (
        Kafka(tmp_path / "kafka") as kafka,
        Redis(tmp_path / "redis") as store,
        Serve(tmp_path, "--kafka", kafka.address, "--redis", store.url) as serve,
    ):
        data = kafka.settings["log.dirs"]
        serve.publish(schedule())
        score(serve, 1, 2)
        shutil.copytree(data, tmp_path / "backup", ignore=shutil.ignore_patterns("*.tmp"))
        score(serve, 3, 4)
        kafka.kill()
        shutil.rmtree(data)
        shutil.copytree(tmp_path / "backup", data)
        kafka.start()
        later = json.dumps([result(number) for number in (5, 6, 7)]).encode()
        wait_until(lambda: serve.request("/v1/events", later)[0] == 202)

        wait_until(lambda: "lost its latest events" in (serve.health()["cause"] or ""))
        for command in ("worker", "verify"):
            assert "lost its latest events" in serve.run(command).stderr
        assert rounds(serve) == [1, 2, 3, 4]
        assert serve.wait_for("status")["seasons"] == "behind"

        assert serve.run("rebuild").returncode == 0
        serve.wait_until_idle()
        assert rounds(serve) == [1, 2, 5, 6, 7]


def test_an_upgraded_worker_scores_what_an_older_one_skipped(tmp_path, kafka, on_kafka, namespace):
    weighed = {"type": "weighed_in", "gym": "north", "athlete": "ana", "pounds": 135}
    with Serve(tmp_path, *on_kafka) as older:
        values = [json.dumps(one).encode() for one in (schedule(), weighed, "rubbish", result(1))]
        send(kafka, f"{namespace}.round-results", values, key=b"2026")
        older.wait_until_idle()
        assert older.view("rejects")["count"] == 2

        with Serve(tmp_path / "newer", *on_kafka, env=os.environ | NEWER_RELEASE) as newer:
            assert newer.wait_for("gyms/north/heaviest") == {"pounds": 135}
            newer.wait_for("rejects", lambda rejects: rejects["count"] == 1)
            wait_until(lambda: "that reads weighed_in in format 1. Upgrade it" in older.output)
            score(newer, 2)
            assert rounds(newer) == [1, 2]


def test_a_round_behind_a_dead_feeds_transaction_is_not_called_live(
    tmp_path, kafka, on_kafka, namespace
):
    def feed_row():
        return json.loads(serve.request("/feeds/match.json?season=2026&match=6")[1])[0]

    with Serve(tmp_path, *on_kafka, "--partitions", 1) as serve:
        serve.publish(schedule())
        feed = begin_transaction(kafka, f"{namespace}.round-results", result(9))
        serve.publish(result(1))
        wait_until(lambda: "open transaction" in (serve.health()["cause"] or ""))
        assert serve.health()["lag"] == 2
        assert serve.view("status")["seasons"] == "behind"
        wait_until(lambda: feed_row()["stale"])
        assert rounds(serve) == []

        feed.abort_transaction()
        serve.wait_until_idle()
        assert rounds(serve) == [1]


def test_a_flood_of_rejects_is_counted_but_not_kept(tmp_path, kafka, on_kafka, namespace):
    with Serve(tmp_path, *on_kafka) as serve, redis.Redis.from_url(serve.redis_url) as client:
        send(kafka, f"{namespace}.round-results", [b"{"] * 5000, key=b"one partition")
        view = serve.wait_for("rejects", lambda rejects: rejects["count"] == 5000)
        assert [reject["offset"] for reject in view["rejects"]] == list(range(4999, 4899, -1))
        stored = sum(
            client.memory_usage(key, samples=0) or 0 for key in client.keys(f"{namespace}:*")
        )
        assert stored < 100_000
        assert serve.run("verify").returncode == 0
