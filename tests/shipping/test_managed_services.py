"""Kafka and Redis behind TLS and a login, and what a wrong setting is told."""

import json
import socket
from contextlib import closing

import pytest

from roundcast import client
from roundcast.errors import RoundcastError
from roundcast.models.codec import parse_event
from roundcast.settings import Settings
from roundcast.streams.store.redis import RedisServer, RedisStore
from scripts.servers import HOST, Redis, free_port
from tests.harness import Serve, roundcast, wait_until
from tests.shipping.secured import (
    MARK,
    REDIS_PASSWORD,
    USER,
    SecuredRedis,
    SecuredSentinel,
    as_environment,
)

MATCH = {"season": "2026", "match_id": "6"}
SCHEDULED = {"type": "match_scheduled", **MATCH, "home": "Harbour", "away": "Summit"}
ROUND = {"type": "round_result", **MATCH, "round": 1, "home_points": 1, "away_points": 0}
WRONG = f"not-{MARK}"


@pytest.fixture
def kafka(secured_kafka):
    return secured_kafka


@pytest.fixture
def redis(tmp_path, certificates):
    with SecuredRedis(tmp_path, certificates) as server:
        yield server


@pytest.fixture
def right(kafka, redis, certificates):
    """Settings that work."""
    return kafka.login(USER) | {"redis": redis.tls_url, "redis_ca": certificates.ca}


def refusal(call, *arguments):
    with pytest.raises(RoundcastError) as refused:
        call(*arguments)
    assert MARK not in str(refused.value)
    assert "\n" not in str(refused.value)
    return str(refused.value)


def prepare_topic(settings):
    client.with_log(Settings.load(**settings), lambda log: log.prepare("prepared"))


def read_status(settings):
    return client.read_view(Settings.load(**settings), "status")


def test_rounds_are_scored_over_tls_and_no_secret_shows_even_in_an_outage(tmp_path, right, redis):
    settings = right | {"kafka_mechanism": "SCRAM-SHA-512"}
    with Serve(tmp_path, "--token", f"token-{MARK}", env=as_environment(settings)) as serve:
        serve.publish(SCHEDULED)
        published = serve.run("publish", "-", stdin=json.dumps(ROUND))
        assert published.returncode == 0, published.stderr
        match = serve.wait_for("seasons/2026/matches/6", lambda view: view["home_score"] == 1)
        assert match["home_wp"] == pytest.approx(0.581752, abs=1e-6)
        serve.wait_until_idle()
        verified = serve.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr
        said = [published.stderr, verified.stderr, serve.request("/metrics")[1].decode()]

        redis.kill()
        wait_until(
            lambda: f"Redis at {HOST}:{redis.tls_port}" in serve.output,
            explain=lambda: serve.output,
        )
        for route in ("/healthz", "/v1/live"):
            status, body = serve.request(route)
            assert status == 503
            said.append(body.decode())

        redis.start()
        assert serve.wait_for("seasons/2026/matches/6") == match
    assert MARK not in "".join([*said, serve.output])


@pytest.mark.parametrize(
    ("security", "mechanism"),
    [
        ("SSL", None),
        ("SASL_PLAINTEXT", "PLAIN"),
        ("SASL_SSL", "PLAIN"),
        ("SASL_SSL", "SCRAM-SHA-256"),
        ("SASL_SSL", "SCRAM-SHA-512"),
    ],
)
def test_each_way_into_kafka_carries_events(kafka, right, namespace, security, mechanism):
    way = {"kafka": kafka.addresses[security], "kafka_security": security}
    settings = Settings.load(**right | way, kafka_mechanism=mechanism, namespace=namespace)
    event = parse_event(json.dumps(ROUND).encode())
    client.publish(settings, [event])
    assert client.logged_events(settings, "seasons/2026") == [event]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"kafka_password": WRONG}, "refused the user or password"),
        ({"kafka_password": WRONG, "kafka_mechanism": "SCRAM-SHA-256"}, "refused the user or"),
        ({"kafka_password": None}, "needs --kafka-username and --kafka-password"),
        ({"kafka_username": "guest"}, "does not allow this user enough"),
        ({"kafka_ca": None}, "Give its CA with --kafka-ca"),
        ({"kafka_ca": "absent.pem"}, "--kafka-ca absent.pem: No such file"),
        ({"kafka_ca": __file__}, "holds no certificate"),
        ({"kafka_security": "PLAINTEXT"}, "--kafka-security (now PLAINTEXT)"),
        ({"kafka_security": "SSL"}, "--kafka-security (now SSL)"),
        ({"kafka": f"{HOST}:99999"}, "65535"),
    ],
)
def test_a_wrong_kafka_setting_is_named(right, wrong, cause):
    assert cause in refusal(prepare_topic, right | wrong)


def test_a_mechanism_or_login_that_the_port_does_not_take_is_named(kafka, right):
    unencrypted = {"kafka": kafka.addresses["SASL_PLAINTEXT"], "kafka_security": "SASL_PLAINTEXT"}
    scram = right | unencrypted | {"kafka_mechanism": "SCRAM-SHA-256"}
    assert "does not offer --kafka-mechanism SCRAM-SHA-256" in refusal(prepare_topic, scram)
    assert "takes no login" in refusal(prepare_topic, right | {"kafka": kafka.addresses["SSL"]})


def test_a_refused_login_is_not_hidden_by_another_broker_that_is_down(right):
    wrong = {"kafka": f"{HOST}:{free_port()},{right['kafka']}", "kafka_password": WRONG}
    assert "refused the user or password" in refusal(prepare_topic, right | wrong)


def test_a_certificate_for_another_name_is_refused(right):
    renamed = {name: str(value).replace(HOST, "localhost") for name, value in right.items()}
    assert "not valid for 'localhost'" in refusal(prepare_topic, renamed)
    assert "not valid for 'localhost'" in refusal(read_status, renamed)


def test_a_port_that_never_answers_is_given_up_on():
    with socket.create_server((HOST, 0)) as mute:
        address = f"{HOST}:{mute.getsockname()[1]}"
        assert "did not answer in time" in refusal(prepare_topic, {"kafka": address})
        assert "did not answer in time" in refusal(read_status, {"redis": f"redis://{address}"})


def test_a_wrong_redis_setting_is_named(redis, certificates):
    def cause(url, ca=certificates.ca):
        return refusal(read_status, {"redis": url, "redis_ca": ca})

    assert "refused the user or password" in cause(redis.tls_url.replace(MARK, WRONG))
    assert "refused the user or password" in cause(redis.url)
    assert "Give its CA with --redis-ca" in cause(redis.tls_url, ca=None)
    assert "--redis-ca absent.pem: No such file" in cause(redis.tls_url, ca="absent.pem")
    assert "use rediss://" in cause(redis.tls_url.replace("rediss", "redis"))
    elsewhere = {"redis": redis.tls_url, "redis_ca": certificates.ca, "namespace": "other"}
    assert "does not allow this user enough" in refusal(read_status, elsewhere)


@pytest.mark.parametrize(
    "url",
    [
        f"redis://{USER}:{REDIS_PASSWORD}@{HOST}",
        f"redis://{MARK}:12/34@{HOST}",
        f"redis://{MARK}:12?db=3@{HOST}",
        f"redis://{MARK}:12#34@{HOST}",
        f"redis://:[{MARK}@{HOST}",
        f"redis://:{MARK}@{HOST}/first",
        f"redis://:{MARK}@{HOST}?colour=red",
        f"redis://:{MARK}",
        f"redis+sentinel://{USER}:{REDIS_PASSWORD}@{HOST}/scores",
        f"redis+sentinel://{MARK}:12/34@{HOST}",
        f"redis+sentinel://{MARK}:12/34@{HOST}/scores",
        f"redis+sentinel://:{MARK}@{HOST}",
        f"redis+sentinel://:{MARK}@{HOST},/scores",
        f"redis+sentinel://:{MARK}@{HOST}:first,{HOST}/scores",
        f"redis+sentinel://{HOST}/scores?password={MARK}",
    ],
)
def test_a_redis_url_that_could_be_misread_is_refused_without_being_shown(url):
    assert "percent-encoded" in refusal(RedisServer, url)


def test_a_login_that_redis_quotes_back_is_not_shown(tmp_path):
    with Redis(tmp_path, {"rename-command AUTH": '""'}) as server:
        url = server.url.replace("//", f"//:{MARK}@")
        assert "unknown command 'AUTH'" in refusal(read_status, {"redis": url})


def test_sentinels_are_asked_over_tls_and_a_wrong_setting_is_named(tmp_path, redis, certificates):
    def cause(url, ca=certificates.ca):
        return refusal(read_status, {"redis": url, "redis_ca": ca})

    with SecuredSentinel(tmp_path / "sentinel", certificates, redis) as sentinel:
        nowhere, address = f"{HOST}:{free_port()}", f"{HOST}:{sentinel.tls_port}"
        url = sentinel.tls_url.replace(address, f"{nowhere},{address}").replace("?", "/3?")
        with Serve(tmp_path, "--redis", url, "--redis-ca", certificates.ca) as serve:
            serve.publish(SCHEDULED)
            serve.wait_for("seasons/2026/matches/6")
        assert RedisServer(url).database == 3
        with closing(RedisStore(RedisServer(redis.admin_url))) as store:
            assert [name for name in store.info() if name.startswith("db")] == ["db3"]

        refused = f"Sentinel at {nowhere},{address} refused the user or password"
        assert cause(url + WRONG) == cause(url.partition("?")[0]) == f"Redis {refused}"
        assert cause(url.replace(MARK, WRONG, 1)) == f"Redis behind {refused}"
        assert "watches no service named other" in cause(url.replace("/scores", "/other"))
        assert "Give its CA with --redis-ca" in cause(url, ca=None)
        assert "use rediss+sentinel://" in cause(sentinel.tls_url.replace("rediss", "redis"))
    assert "cannot be reached: connection refused" in cause(url)


def only_line(command, tmp_path, settings):
    result = roundcast(*command.split(), cwd=tmp_path, env=as_environment(settings))
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert MARK not in line
    return line


@pytest.mark.parametrize("command", ["serve --port 0", "worker", "dump"])
def test_a_wrong_kafka_password_stops_a_command_with_one_line(tmp_path, right, command):
    line = only_line(command, tmp_path, right | {"kafka_password": WRONG})
    assert line == f"Error: Kafka at {right['kafka']} refused the user or password"


@pytest.mark.parametrize(("name", "prefix"), [("kafka", ""), ("redis", f"redis://:{MARK}@")])
def test_a_wrong_address_stops_the_server_with_one_line(tmp_path, right, name, prefix):
    nowhere = f"{HOST}:{free_port()}"
    line = only_line("serve --port 0", tmp_path, right | {name: prefix + nowhere})
    assert line == f"Error: {name.title()} at {nowhere} cannot be reached: connection refused"


def test_a_redis_cluster_is_refused(tmp_path):
    with Redis(tmp_path, {"cluster-enabled": "yes", "cluster-port": free_port()}) as cluster:
        settings = {"redis": cluster.url}
        assert "is a Redis Cluster" in only_line("serve --port 0", tmp_path, settings)
        assert "is a Redis Cluster" in refusal(read_status, settings)


def test_a_redis_that_evicts_is_refused(tmp_path):
    with Redis(tmp_path, {"maxmemory-policy": "volatile-lru"}) as server:
        line = only_line("serve --port 0", tmp_path, {"redis": server.url})
    assert line.endswith("set maxmemory-policy to noeviction, not volatile-lru")
