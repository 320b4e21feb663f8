import json
import os
import signal
import subprocess

import pytest
import redis
from click.testing import CliRunner

import roundcast
from roundcast.analysis.live import Live
from roundcast.cli import main
from roundcast.settings import Settings
from tests.analysis.league import SEASON, boxers, cage, league, result, schedule
from tests.analysis.manual import blocks, check_python
from tests.harness import ROUNDCAST, Serve


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("analysis")) as server:
        server.publish(*league(), *boxers(), *cage())
        server.wait_until_idle()
        yield server


def test_a_live_view_is_printed_as_served_without_loading_the_models(serve):
    path = f"{SEASON}/matches/6"
    command = [*ROUNDCAST, "show", path, "--json", "--data", serve.data]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert done.stdout == serve.request(f"/v1/{path}")[1] + b"\n"
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"pydantic", "numpy", "rich", "faust", "aiokafka"})


@pytest.mark.parametrize(
    "arguments",
    [
        ("show", "boxing/pro/ranking", "--as-of", "2011-01-01", "--by", "last-10"),
        ("export", "rounds", "--season", "2026"),
    ],
)
def test_the_log_gives_what_its_files_give(serve, run, arguments):
    assert serve.run(*arguments).stdout == run(league() + boxers(), *arguments).stdout


def test_a_name_finds_an_athlete_in_the_service(serve):
    assert roundcast.read_view("mma/cage/athletes/Jo Calder", data=serve.data)["id"] == "jo"
    for name in ("Retired Ray", "steady stán"):
        card = roundcast.read_view(f"boxing/pro/athletes/{name}", url=serve.url)
        assert card["name"][0] == name[0].upper()
    for where in ({"url": serve.url}, {"redis": serve.redis_url}):
        assert roundcast.read_view("mma/cage/athletes/calder", **where)["id"] == "jo"
        with pytest.raises(roundcast.NotFound, match=r"(?s)2 people.*b1.*b2"):
            roundcast.read_view("mma/cage/athletes/silva", **where)


def test_a_narrowed_leaderboard_and_a_cards_ranks_need_only_one_of_the_servers(serve):
    for where in ({"url": serve.url}, {"redis": serve.redis_url}):
        board = roundcast.read_view("seasons/2026/leaderboards/playoffs/all/all/all", **where)
        assert [row["name"] for row in board["fighters"]] == ["Di Green", "Cy Red"]
        ranks = Live(Settings.load(**where)).ranks("boxing/pro", "rising-rita")["ranks"]
        assert [one["rank"] for one in ranks] == [2, 2]


async def test_publishing_and_following_work_inside_a_running_event_loop(serve):
    views = roundcast.follow("seasons/notebook/matches/1", data=serve.data)
    assert next(views) is None
    roundcast.publish(schedule("1", season="notebook"), data=serve.data)
    assert next(views)["status"] == "scheduled"
    roundcast.publish([result("1", 1, 1, season="notebook")], data=serve.data)
    assert next(views)["home_wp"] == pytest.approx(0.581752, abs=1e-6)


def test_a_path_that_can_never_be_a_view_is_not_waited_for(serve):
    with pytest.raises(roundcast.NotFound, match=f"{SEASON}/matches/MATCH"):
        roundcast.follow(f"{SEASON}/match/6", url=serve.url)


def test_show_follows_a_view_until_interrupted(serve):
    command = [
        *ROUNDCAST,
        "show",
        "seasons/next/matches/1",
        "--follow",
        "--json",
        "--url",
        serve.url,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as show:
        try:
            assert show.stdout.readline() == b"null\n"
            serve.publish(schedule("1", season="next"))
            assert json.loads(show.stdout.readline())["home"] == "Phoenix"
            show.send_signal(signal.SIGINT)
            assert show.wait(30) == 0
        finally:
            show.kill()


def test_the_python_page_prints_what_it_says(serve):
    examples = blocks("python.md", "pycon").replace("http://127.0.0.1:8080", serve.url)
    check_python(examples.replace('"2026"', '"manual"').replace("/2026/", "/manual/"))


def test_a_view_that_outlived_its_service_comes_with_a_warning(redis_server, namespace):
    reject = {"topic": "rounds", "partition": 2, "offset": 7, "cause": "season: is required"}
    with redis.Redis.from_url(redis_server.url) as store:
        store.set(f"{namespace}:rejects", json.dumps({"count": 1, "rejects": [reject]}))
    connection = ["--redis", redis_server.url, "--namespace", namespace]
    outcome = CliRunner().invoke(main, ["show", "rejects", *connection])
    assert "rounds, partition 2, offset 7" in outcome.stdout
    assert "season: is required" in outcome.stdout
    assert "the service is not running" in outcome.stderr
