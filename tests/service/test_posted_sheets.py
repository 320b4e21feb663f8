"""A scorer posts tonight's sheet again after each round, through a hold and a restart."""

import json
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.harness import Serve, wait_until

MATCH = "seasons/2026/matches/6"
HOLD = {"type": "match_hold", "season": "2026", "match_id": "6"}


def post(serve, *leads, pairing="2020-03-21,Phoenix,Boston"):
    rows = [f"6,{pairing},3,{at},{max(d, 0)},{max(-d, 0)}" for at, d in enumerate(leads, start=1)]
    body = "\n".join(["match,date,home,away,rounds,round,home_points,away_points", *rows])
    url = f"{serve.url}/v1/events?season=2026"
    try:
        with urlopen(Request(url, body.encode(), {"Content-Type": "text/csv"})) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, json.load(error)


def on_air(serve):
    serve.wait_until_idle()
    view = serve.wait_for(MATCH)
    return [view[name] for name in ("home_score", "away_score", "held_rounds", "winner")]


@pytest.mark.parametrize("loses_snapshot", [False, True])
def test_a_sheets_rounds_and_edits_wait_for_the_release(tmp_path, loses_snapshot):
    with Serve(tmp_path) as serve:
        assert post(serve, 1) == (202, {"accepted": 2, "warnings": []})
        facts = serve.view("facts/seasons/2026")["events"]
        shown = [fact for fact in facts if fact["type"] == "round_result"]
        hold = HOLD | {"through_round": 0, "shown": shown}
        wait_until(lambda: serve.publish(hold)["holds"][0]["in_force"])
        assert post(serve, 1, -4)[0] == 202
        assert on_air(serve) == [1, 0, [2], None]

        serve.stop()
        if loses_snapshot:
            (serve.data / "views.rdb").unlink(missing_ok=True)
        serve.start()
        status, refusal = post(serve, 1, pairing="2020-03-28,Reno,Tulsa")
        assert (status, "stands as" in refusal["error"]) == (409, True)
        assert post(serve, 2, -4, 1) == (202, {"accepted": 4, "warnings": []})
        assert on_air(serve) == [1, 0, [1, 2, 3], None]

        serve.publish(HOLD | {"through_round": None})
        assert on_air(serve) == [3, 4, [], "away"]
        assert serve.run("verify").returncode == 0
