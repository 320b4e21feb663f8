"""`roundcast publish`, against a real embedded log and server."""

import json
import shlex
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from roundcast import client
from roundcast.cli import main
from roundcast.settings import Settings
from tests.harness import Serve

CSV = "text/csv; charset=windows-1250"
ROUND = {"type": "round_result", "season": "2026", "match_id": "6", "round": 1}
ROUND |= {"home_points": 4, "away_points": 0}


def publish(*arguments, stdin=None):
    return CliRunner().invoke(
        main, ["publish", *map(str, arguments)], stdin, catch_exceptions=False
    )


def sheet(**home_points):
    rows = [f"6,{number},2020-03-21,A,B,{points},0" for number, points in home_points.items()]
    return "\n".join(["match,round,date,home,away,home_points,away_points", *rows])


def follow_advice(stderr):
    """Do what the suggested `printf %s EVENT | roundcast publish ...` does."""
    [advice] = [line for line in stderr.splitlines() if "printf" in line]
    _, _, event, _, _, _, *arguments = shlex.split(advice)
    assert publish(*arguments, stdin=event).exit_code == 0


def test_one_bad_event_keeps_every_file_out_of_the_log(tmp_path):
    good, data = tmp_path / "good.json", tmp_path / "data"
    good.write_text(json.dumps(ROUND))
    assert publish(good, "--data", data).stdout == "Published 1 event (1 round_result).\n"
    refused = publish(good, "-", "--data", data, stdin=json.dumps(ROUND | {"round": 0}))
    assert refused.exit_code == 1
    assert "standard input, line 1: round: must be a whole number" in refused.stderr
    assert len(client.logged_events(Settings(data=data))) == 1


def test_a_dry_run_prints_the_events_and_warnings_and_writes_nothing(tmp_path):
    text = json.dumps(ROUND | {"metod": "ko"})
    result = publish("-", "--dry-run", "--data", tmp_path / "data", stdin=text)
    assert json.loads(result.stdout) == ROUND
    assert "unknown field 'metod'" in result.stderr
    assert not (tmp_path / "data").exists()


def test_a_deleted_row_is_noticed_while_no_server_runs(tmp_path):
    arguments = ("-", "--season", "it's \\n", "--data", tmp_path / "my data")
    assert "still count" not in publish(*arguments, stdin=sheet(r1=1, r2=1)).stderr
    follow_advice(publish(*arguments, stdin=sheet(r1=1)).stderr)
    void = client.logged_events(Settings(data=tmp_path / "my data"))[-1]
    assert (void.type, void.season, void.round) == ("round_voided", "it's \\n", 2)


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with Serve(tmp_path_factory.mktemp("serve")) as running:
        yield running


@pytest.mark.parametrize("route", ["data", "url"])
def test_an_edited_sheet_applies_its_edits_and_tells_how_to_void_a_deleted_row(serve, route):
    match = f"seasons/{route}/matches/6"
    arguments = ("-", "--season", route, f"--{route}", getattr(serve, route))
    publish(*arguments, stdin=sheet(r1=1, r2=2, r3=4))
    serve.wait_for(match, lambda view: view["home_score"] == 7)

    edited = publish(*arguments, stdin=sheet(r1=0, r3=4))
    serve.wait_for(match, lambda view: view["home_score"] == 6)

    follow_advice(edited.stderr)
    assert serve.wait_for(match, lambda view: view["home_score"] == 4)["missing_rounds"] == [2]


def card(date, red):
    return f"Bout,Date,Red,Blue,Winner\n1,{date},{red},Bea,Bea"


@pytest.mark.parametrize("route", ["data", "url"])
def test_junes_card_does_not_erase_marchs_however_soon_it_follows(serve, route):
    arguments = (
        "-",
        "--fill=sport=mma",
        f"--fill=pool={route}",
        f"--{route}",
        getattr(serve, route),
    )
    publish(*arguments, stdin=card("2020-03-07", "Ana"))
    refused = publish(*arguments, stdin=card("2020-06-13", "Cy"))
    assert (refused.exit_code, "--dated-ids" in refused.stderr) == (1, True)
    publish(*arguments, "--dated-ids", stdin=card("2020-06-13", "Cy"))
    assert publish(*arguments, "--replace", stdin=card("2020-03-08", "Di")).exit_code == 0
    serve.wait_for(f"mma/{route}/athletes/di")
    serve.wait_for(f"mma/{route}/athletes/bea", lambda view: view["record"]["wins"] == 2)


@pytest.mark.parametrize("has_redis", [False, True])
def test_nor_through_kafka_while_nothing_scores(kafka, redis_server, namespace, has_redis):
    arguments = ["-", "--fill=sport=mma", "--fill=pool=p", "--namespace", namespace]
    arguments += ["--kafka", kafka.address, *("--redis", redis_server.url) * has_redis]
    assert publish(*arguments, stdin=card("2020-03-07", "Ana")).exit_code == 0
    assert "already stands" in publish(*arguments, stdin=card("2020-06-13", "Cy")).stderr


def test_a_posted_sheet_takes_the_options_in_its_query_and_erases_nothing(serve):
    def post(text, query=""):
        address = f"{serve.url}/v1/events?fill=sport=mma&fill=pool=posted{query}"
        request = Request(address, text.encode("cp1250"), {"Content-Type": CSV})
        try:
            response = urlopen(request)
        except HTTPError as error:
            response = error
        with response:
            return response.status, json.dumps(json.load(response), ensure_ascii=False)

    assert post(card("2020-03-07", "Łucja").replace("Red", "Host"), "&column=red=Host")[0] == 202
    status, answer = post(card("2020-06-13", "Cy"))
    assert (status, "already stands as 'Łucja' v 'Bea'" in answer) == (409, True)
    assert post(card("2020-06-13", "Cy"), "&dated_id=true")[0] == 400
    assert post(card("2020-06-13", "Cy"), "&dated_ids=true")[0] == 202
    serve.wait_for("mma/posted/athletes/bea", lambda view: view["record"]["wins"] == 2)
