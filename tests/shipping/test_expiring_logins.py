"""A broker that closes each connection whose SASL login has grown old."""

import time

from roundcast import client
from roundcast.settings import Settings
from tests.harness import Serve
from tests.shipping.secured import LOGIN_LASTS_MS, USER, as_environment
from tests.streams.feeds import result, schedule

LOGINS = 4


def test_no_request_fails_no_worker_stops_and_corrections_keep_their_order(
    tmp_path, secured_kafka, redis_server, namespace
):
    settings = secured_kafka.login(USER) | {"kafka_mechanism": "SCRAM-SHA-256"}
    settings |= {"namespace": namespace, "redis": redis_server.url}
    with Serve(tmp_path, env=as_environment(settings)) as serve:
        serve.publish(schedule())
        serve.wait_until_idle()
        sent, deadline = [], time.monotonic() + LOGINS * LOGIN_LASTS_MS / 1000
        while time.monotonic() < deadline:
            sent.append(f"Version {len(sent)}")
            serve.publish(result(1, home_fighter=sent[-1]))
            status, body = serve.request("/healthz")
            assert status == 200, body
        serve.wait_until_idle()
        assert serve.output.splitlines() == [
            f"Roundcast is ready at {serve.url}",
            f"Score at {serve.url}/console, and run the show at {serve.url}/control",
        ]
    _, *versions = client.logged_events(Settings.load(**settings), "seasons/2026")
    assert [version.home_fighter for version in versions] == sent
