"""The example feed and overlay reader, the reader as the manual's read-only user."""

import pytest
import redis

from scripts.servers import Redis
from tests.harness import Serve
from tests.shipping.documented import add_user
from tests.shipping.processes import ROOT, Program, run

MATCH = "roundcast:seasons:example:matches:1"
# WP(+1, 23) is 0.581752 in the published table.
CAPTION = "Harbour 1-0 Summit, Harbour to win 58%\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        add_user(server.url, "overlay", "reader")
        yield server


def as_overlay(server):
    return server.url.replace("//", "//overlay:reader@")


@pytest.fixture
def overlay(server):
    with redis.Redis.from_url(as_overlay(server)) as client:
        yield client


def test_the_feeds_correction_reaches_the_reader_which_goes_off_air_with_the_service(
    tmp_path, kafka, server, overlay
):
    read = ["python", ROOT / "examples" / "overlay_reader.py", as_overlay(server), MATCH]
    with (
        Program(read, tmp_path / "reader") as reader,
        Serve(tmp_path, "--kafka", kafka.address, "--redis", server.url) as serve,
    ):
        reader.wait_to_print("Waiting for the match")

        feed = run(["python", ROOT / "examples" / "feed.py", kafka.address], tmp_path)
        assert (feed.returncode, feed.stdout) == (0, "Sent 3 events.\n"), feed.stderr
        reader.wait_to_print(CAPTION)

        shown = serve.run("show", "seasons/example/matches/1", "--redis", as_overlay(server))
        assert "Harbour" in shown.stdout, shown.stderr
        assert_only_views_are_readable(server, overlay)

        serve.stop()
        reader.wait_until(lambda: reader.output.endswith("the scores are not current\n"))


def assert_only_views_are_readable(server, overlay):
    with redis.Redis.from_url(server.url) as admin:
        keys = admin.keys()
    private = [key for key in keys if key.startswith(b"roundcast:_:")]
    assert private
    for key in private:
        with pytest.raises(redis.exceptions.NoPermissionError):
            overlay.get(key)
    assert all(overlay.mget(set(keys) - set(private)))


@pytest.mark.parametrize(
    "command",
    [
        f"SET {MATCH} null",
        f"DEL {MATCH}",
        f"PUBLISH {MATCH} null",
        "FLUSHALL",
        "KEYS *",
        "SCAN 0",
        "EVAL return 0",
        "GET another:key",
    ],
)
def test_the_read_only_user_can_do_nothing_else(overlay, command):
    with pytest.raises(redis.exceptions.NoPermissionError):
        overlay.execute_command(*command.split())
