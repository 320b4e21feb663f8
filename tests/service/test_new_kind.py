"""One declaration is all that a new kind of aggregate needs."""

import json
import os
from pathlib import Path
from typing import get_args

import pytest

import roundcast
from roundcast.errors import NotFound
from roundcast.models.projections import event_types, projection_of
from tests.harness import Serve
from tests.streams.feeds import as_lines

WITH_GYMS = {"PYTHONPATH": str(Path(__file__).with_name("weigh_ins"))}


def weighed(athlete, pounds):
    return {"type": "weighed_in", "gym": "north", "athlete": athlete, "pounds": pounds}


def test_a_new_kind_is_scored_served_shown_audited_and_verified(tmp_path, on_kafka):
    events = [weighed("ana", 135), weighed("bo", 170), weighed("bo", 155)]
    with Serve(tmp_path, *on_kafka, env=os.environ | WITH_GYMS) as serve:
        serve.publish(*events)
        serve.wait_until_idle()

        assert serve.view("gyms/north/heaviest") == {"pounds": 155}
        assert serve.view("gyms") == {"count": 1, "gyms": [{"path": "gyms/north"}]}
        assert serve.view("facts/gyms/north/athletes/bo")["events"] == [events[2] | {"revision": 1}]
        described = json.loads(serve.request("/openapi.json")[1])
        assert "/v1/gyms/{gym}/heaviest" in described["paths"]
        assert "WeighedIn" in described["components"]["schemas"]

        assert serve.run("show", "gyms/north/athletes/ana").stdout.strip() == "pounds: 135"
        offline = serve.run("show", "gyms/north/heaviest", "--from", "-", stdin=as_lines(events))
        assert offline.stdout.strip() == "pounds: 155"
        assert "the gyms are: gyms/north" in serve.run("show", "gyms/south/heaviest").stderr
        assert "edited pounds: 170 -> 155" in serve.run("audit", "gyms/north/athletes/bo").stdout

        assert serve.run("rebuild").returncode == 0
        assert "agrees with the log: 3 views of 3 events" in serve.run("verify").stdout


def test_an_unknown_kind_is_an_error():
    with pytest.raises(NotFound, match="the kinds are: seasons, "):
        projection_of("gyms/north")


def test_every_event_that_ships_is_public():
    assert set(event_types()) == set(get_args(roundcast.Event))
    assert {kind.__name__ for kind in event_types()} <= set(roundcast.__all__)
