"""Nothing frozen, old or wrong is called live."""

import json
import os
import signal

import pytest
import redis

from scripts.servers import Redis
from tests.harness import Process, Serve, roundcast, wait_until
from tests.promises.stored import VERSION_1
from tests.service.plain_clients import send
from tests.service.readers import Overlay
from tests.streams.feeds import bout, result, schedule

MATCH = "seasons/2026/matches/6"
BUGGY_FOLD = """
from roundcast.models.air import seasons
score = seasons.match_view
def match_view(name, match_id, facts):
    assert 13 not in [one.home_points for one in facts.fought], "a held secret"
    return score(name, match_id, facts)
seasons.match_view = match_view
"""


@pytest.fixture
def store(tmp_path):
    with Redis(tmp_path / "redis") as server:
        yield server


def shows(overlay, score):
    wait_until(lambda: overlay.scores()[-1:] == [score], explain=lambda: str(overlay.told[-5:]))


def worker_pids(client, topic=""):
    heartbeats = map(json.loads, client.hvals("roundcast:_:workers"))
    return [one["pid"] for one in heartbeats if topic in one["topic"]]


def test_a_worker_without_a_table_in_use_is_refused_whenever_it_joined(tmp_path, on_kafka):
    rounds_only = ["worker", "--topic", "round-results", *on_kafka]
    options = [*on_kafka, "--tables", VERSION_1 / "tables"]
    seasons = [str(number) for number in range(12)]
    with Serve(tmp_path, *options) as serve, Process(tmp_path, *rounds_only) as early:
        wait_until(lambda: serve.request("/metrics")[1].count(b"roundcast_events_total{") == 3)
        for season in seasons:
            serve.publish(
                schedule(season=season, table="coin-toss", rounds=3), result(1, season=season)
            )
        serve.wait_until_idle()
        assert {serve.view(f"seasons/{one}/matches/6")["home_wp"] for one in seasons} == {0.75}

        late = roundcast(*rounds_only, cwd=tmp_path)
        assert late.returncode == 1
        assert "lacks table coin-toss, which is in use" in late.stderr
        assert serve.run("verify").returncode == 0
    assert "Traceback" not in early.output


def test_a_subscription_that_returns_while_pools_rebuild_has_the_latest_score(tmp_path, store):
    with (
        Serve(tmp_path, "--redis", store.url) as serve,
        redis.Redis.from_url(store.url) as client,
        Overlay(serve.url, MATCH) as overlay,
    ):
        serve.publish(schedule(), result(1))
        shows(overlay, 1)
        (pools,) = worker_pids(client, "bout")
        os.kill(pools, signal.SIGSTOP)
        try:
            client.hdel("roundcast:_:checkpoints", "bout-completed")
            serve.wait_for("status", lambda status: status["pools"] == "rebuilding")
            client.execute_command("ACL SETUSER default -subscribe")
            client.client_kill_filter(_type="pubsub")
            wait_until(lambda: overlay.state == "down")
            missed_from = len(overlay.told)
            serve.publish(result(2))
            serve.wait_for(MATCH, lambda match: match["home_score"] == 2)
            client.execute_command("ACL SETUSER default +subscribe")
            wait_until(lambda: overlay.state == "live")
        finally:
            os.kill(pools, signal.SIGCONT)
        told = overlay.told[missed_from:]
        before_live = told[: told.index({"state": "live"})]
        assert [one["view"]["home_score"] for one in before_live if "view" in one] == [2]


def test_a_rehearsal_on_another_database_never_reaches_production(tmp_path, store):
    on_one = ["--redis", f"{store.url}/1"]
    with Serve(tmp_path / "rehearsal", *on_one) as rehearsal:
        with Overlay(rehearsal.url, MATCH) as alone:
            rehearsal.publish(schedule(), result(1, 7))
            shows(alone, 7)
        with (
            Serve(tmp_path, "--redis", store.url) as production,
            Overlay(production.url, MATCH) as overlay,
        ):
            production.publish(schedule(), result(1))
            shows(overlay, 1)
            rehearsal.publish(result(2, 7))
            rehearsal.wait_for(MATCH, lambda match: match["home_score"] == 14)
            production.publish(result(2))
            shows(overlay, 2)
            assert set(overlay.scores()) <= {None, 0, 1, 2}
            assert "also live on database 1" in production.output

            third = roundcast("worker", "--data", tmp_path / "third", "--redis", f"{store.url}/2")
            assert third.returncode == 1
            assert "also live on database 0" in third.stderr


@pytest.mark.parametrize("imported", [0, 600])
def test_a_redis_that_takes_heartbeats_but_not_views_is_never_live(tmp_path, store, imported):
    """As one at `maxmemory` does, whenever a little has been freed."""
    with Serve(tmp_path, "--redis", store.url) as serve, redis.Redis.from_url(store.url) as client:
        serve.publish(schedule(), result(1))
        serve.wait_until_idle()
        client.execute_command("ACL SETUSER default resetkeys ~roundcast:_:* ~roundcast:status")
        serve.publish(result(2), *(schedule(str(n), f"old-{n % 3}") for n in range(imported)))
        serve.wait_for("status", lambda status: status["seasons"] != "live")
        statuses = {}

        def record():
            if status := serve.view("status"):
                statuses[status["at"]] = status["seasons"]
            return len(statuses) > 6

        wait_until(record)
        assert "live" not in statuses.values()
        client.execute_command("ACL SETUSER default allkeys")
        serve.wait_until_idle()
        assert serve.view(MATCH)["home_score"] == 2


def test_an_older_snapshot_never_takes_an_overlay_back(tmp_path):
    with Serve(tmp_path) as serve, Overlay(serve.url, MATCH) as overlay:
        serve.publish(schedule(), result(1, 0, 2))
        serve.wait_until_idle()
        with redis.Redis.from_url(serve.redis_url) as client:
            client.save()
            serve.publish(result(2, 4), result(3, 4))
            shows(overlay, 8)
            pids = [client.info()["process_id"], *worker_pids(client)]
        shown_before = len(overlay.scores())
        for pid in (serve.process.pid, *pids):
            os.kill(pid, signal.SIGKILL)
        serve.process.wait()
        serve.start()
        wait_until(lambda: overlay.state == "live" and len(overlay.scores()) > shown_before)
        assert set(overlay.scores()[shown_before:]) == {8}


def test_a_bug_in_one_seasons_fold_sets_only_that_season_aside(tmp_path, on_kafka):
    (tmp_path / "sitecustomize.py").write_text(BUGGY_FOLD)
    other = "seasons/other/matches/6"

    def is_stale(season):
        return json.loads(serve.request(f"/feeds/match.json?season={season}&match=6")[1])[0][
            "stale"
        ]

    buggy = os.environ | {"PYTHONPATH": str(tmp_path)}
    with Serve(tmp_path, *on_kafka, "--partitions", 1, env=buggy) as serve:
        serve.publish(schedule(), schedule(season="other"), result(1), bout("1"))
        serve.wait_until_idle()
        serve.publish(result(2, 13), result(1, season="other"))
        serve.wait_for(other, lambda match: match["home_score"] == 1)
        status = serve.wait_for("status", lambda status: "set_aside" in status)
        cause = "AssertionError in sitecustomize.py, line 5"
        assert status["set_aside"]["units"] == [{"path": "seasons/2026", "cause": cause}]
        assert (status["state"], status["seasons"]) == ("behind", "behind")
        wait_until(lambda: (is_stale("2026"), is_stale("other")) == (True, False))
        assert serve.health()["cause"] == f"seasons/2026 is set aside, after {cause}"
        assert serve.request(f"/v1/{MATCH}")[0] == 503
        assert "seasons/2026: is set aside" in serve.run("verify").stdout
        assert "starting it again" not in serve.output

        serve.publish(result(3), result(2, 4))  # A correction cures it.
        serve.wait_for(MATCH, lambda match: match["home_score"] == 6)
        serve.publish(result(4, 13))
        serve.wait_for("status", lambda status: "set_aside" in status)
    with Serve(tmp_path, *on_kafka) as mended:  # And so does a release without the bug.
        mended.wait_until_idle()
        assert mended.view(MATCH)["home_score"] == 19


def test_a_season_on_two_partitions_is_reported(tmp_path, kafka, on_kafka, namespace):
    with Serve(tmp_path, *on_kafka, "--partitions", 2) as serve:
        for partition, event in enumerate([schedule(), result(1)]):
            value = json.dumps(event).encode()
            send(kafka, f"{namespace}.round-results", [value], partition=partition)
            serve.wait_until_idle()
        wait_until(lambda: "seasons/2026 is arriving on more than one partition" in serve.output)
        switches = 'roundcast_partition_switches_total{topic="round-results"'
        wait_until(
            lambda: any(
                line.startswith(switches) and line.endswith(" 1.0")
                for line in serve.request("/metrics")[1].decode().splitlines()
            )
        )
