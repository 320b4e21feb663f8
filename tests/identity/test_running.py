"""Merges, doubts and admission, with a second writer, an outage and a restore."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import roundcast
from roundcast.admission import UNCHECKED
from scripts.servers import Redis
from tests.cards.feed import ended, scheduled
from tests.harness import Serve
from tests.identity.ways import connection
from tests.streams.feeds import as_lines, bout, result, schedule


def wins(pool, *names):
    return [
        bout(str(at), name, "Sam Ode", "mma", pool=pool, date=f"202{at}-03-07")
        for at, name in enumerate(names)
    ]


@pytest.mark.parametrize("by_url", [False, True])
def test_a_doubt_is_printed_listed_and_settled_by_a_merge(serve, namespace, by_url):
    pool, sent = f"mma/{namespace}", as_lines(wins(namespace, "Rey Villalobos", "Rey Villalobo"))
    url = ["--url", serve.url] * by_url
    assert "Rey Villalobo " in serve.run("publish", "-", *url, stdin=sent).stderr
    [doubt] = serve.view(f"doubts/{pool}")["doubts"]
    assert doubt["kind"] == "similar_names"
    serve.wait_until_idle()

    versions = roundcast.follow(f"{pool}/athletes/rey-villalobo", **connection(serve, by_url))
    with closing(versions):
        assert next(versions)["record"]["wins"] == 1
        done = serve.run("merge", pool, "rey villalobo", "--into", "Rey Villalobos", *url)
        assert done.returncode == 0, done.stderr
        assert serve.view(f"doubts/{pool}")["doubts"] == []
        serve.wait_until_idle()
        page = roundcast.read_view(f"{pool}/athletes/rey-villalobo", **connection(serve, by_url))
        assert (page["id"], page["record"]["wins"]) == ("rey-villalobos", 2)

    assert serve.run("merge", pool, "Rey Villalobo", "--undo", *url).returncode == 0
    serve.wait_for(f"{pool}/athletes/rey-villalobo", lambda page: page["record"]["wins"] == 1)
    assert serve.run("verify").returncode == 0


def test_a_merge_guesses_at_nobody(serve, namespace):
    serve.publish(*wins(namespace, "Rey Villalobos", "Kit Roe"))
    serve.wait_until_idle()
    done = serve.run("merge", f"mma/{namespace}", "Rey", "--into", "Kit Roe")
    assert (done.returncode, "Did you mean Rey Villalobos" in done.stderr) == (1, True)


def test_a_merge_of_someone_with_an_id_is_undone_by_their_name(serve, namespace):
    [stays, duplicate] = wins(namespace, "Kit Roe", "Zoe Q")
    serve.publish(stays, duplicate | {"red": {"name": "Zoe Q", "id": "f7"}})
    serve.wait_until_idle()
    serve.run("merge", f"mma/{namespace}", "Zoe Q", "--into", "Kit Roe").check_returncode()
    undone = serve.run("merge", f"mma/{namespace}", "zoe q", "--undo")
    assert undone.stdout == "f7 is a person of their own again.\n"


def test_doubts_need_the_token(serve):
    with pytest.raises(HTTPError, match="401") as refused:
        urlopen(f"{serve.url}/v1/doubts/mma/pro")
    refused.value.close()


def test_of_writers_who_race_for_an_id_one_gets_it(serve, namespace):
    def post(number):
        sent = bout("1", f"Red {number}", f"Blue {number}", "mma", pool=namespace)
        return serve.request("/v1/events", json.dumps(sent).encode())[0]

    with ThreadPoolExecutor(8) as writers:
        assert sorted(writers.map(post, range(8))) == [202] + [409] * 7


@pytest.mark.parametrize("is_admitted", [True, False])
def test_a_dump_revives_no_old_report_of_a_card(
    tmp_path, kafka, redis_server, namespace, is_admitted
):
    with Serve(tmp_path / "old") as old:
        old.publish(scheduled(), ended("red"))
        old.wait_for("mma/pro/athletes/ira-voss")
    old.run("publish", "-", stdin=as_lines([ended("blue", revision=2)]))
    dump = old.run("dump").stdout.splitlines()
    [stale] = [line for line in dump if "from_card" in line]
    assert json.loads(stale)["result"] == "red"

    servers = ["--kafka", kafka.address, "--redis", redis_server.url, "--namespace", namespace]
    with Serve(tmp_path / "new", *servers) as new:
        if not is_admitted:  # Alone, nothing shows that its card is being restored too.
            dump.remove(stale)
        assert new.run("publish", "-", stdin="\n".join(dump)).returncode == 0
        new.wait_until_idle()
        if not is_admitted:
            new.publish(json.loads(stale) | {"revision": 9, "ending_revision": 9})
        new.wait_until_idle()
        new.wait_for("mma/pro/athletes/sam-ode", lambda page: page["record"]["wins"] == 1)
        new.wait_until_idle()
        assert new.view("mma/pro/athletes/ira-voss")["record"]["wins"] == 0
        assert new.run("verify").returncode == 0


def test_with_redis_down_the_log_says_what_stands_and_with_it_hung_the_reply_warns(
    tmp_path, kafka, namespace
):
    with Redis(tmp_path / "redis") as redis:
        servers = ["--kafka", kafka.address, "--redis", redis.url, "--namespace", namespace]
        with Serve(tmp_path, *servers) as serve:
            serve.publish(schedule(), result(1))
            serve.wait_until_idle()
            os.kill(redis.pid, signal.SIGSTOP)
            try:
                assert serve.publish(result(2))["warnings"] == []
                assert serve.publish(schedule("7"))["warnings"] == [UNCHECKED]
            finally:
                os.kill(redis.pid, signal.SIGCONT)
            serve.wait_for("seasons/2026/matches/7")
            redis.stop()
            others = json.dumps(schedule(home="Reno", away="Ely")).encode()
            assert serve.request("/v1/events", others)[0] == 409
