"""Leaderboards of some of a season's rounds."""

import json

import pytest

import roundcast
from roundcast.models.matches import filter_at
from roundcast.simulation.season import simulate_season
from tests.harness import Serve
from tests.matches.feed import fought, hold, pick, result, schedule, views

BOARDS = "seasons/2026/leaderboards"
WOMEN = {"gender": "F", "weight_class": "Super  Lightweight"}
MEN = {"gender": "Men", "weight_class": "Heavy", "home_fighter": "Cy", "away_fighter": "Di"}
EVENTS = [
    schedule(),
    *(result(number, 1, phase="Launch", **WOMEN) for number in range(1, 10)),
    result(10, -3, phase="Money", **WOMEN),
    result(11, 2, phase="Money", **MEN),
]


def narrowed(found, parts):
    return filter_at(f"{BOARDS}/{parts}").view(found.get)


def test_the_choices_are_the_categories_that_occur():
    choices = views(*EVENTS)["seasons/2026/fighters"]["choices"]
    assert {name: [pick(one, "key rounds") for one in ones] for name, ones in choices.items()} == {
        "stage": [("regular", 11)],
        "gender": [("female", 10), ("male", 1)],
        "weight_class": [("super-lightweight", 10), ("heavy", 1)],
        "phase": [("launch", 9), ("money", 2)],
    }


def test_the_figures_are_of_those_rounds_alone_and_qualifying_is_by_the_season():
    bea, ann = narrowed(views(*EVENTS), "regular/female/all/money")["fighters"]
    assert pick(bea, "name rounds net_points streak qualified") == ("Bea", 1, 3, 1, True)
    assert ann["adjusted_net_points"] == pytest.approx(-3 / 7)


def test_a_name_does_for_a_key_and_a_mistyped_one_has_no_view():
    found = views(*EVENTS)
    typed = filter_at(f"{BOARDS}/Regular/Women/Super%20Lightweight/ALL")
    assert typed.path == f"{BOARDS}/regular/female/super-lightweight/all"
    assert narrowed(found, "all/all/all/all") == found["seasons/2026/fighters"]
    assert narrowed(found, "playoffs/all/all/all")["fighters"] == []
    assert narrowed(found, "all/female/heavy/all")["fighters"] == []
    assert narrowed(found, "all/all/hevy/all") is narrowed(found, "finals/all/all/all") is None
    assert narrowed({}, "regular/all/all/all") is None


def test_a_stages_leaderboard_is_that_of_a_season_with_only_its_matches():
    events = simulate_season(3, matches=12)
    playoffs = {e.match_id for e in events if getattr(e, "stage", None) == "playoffs"}
    alone = views(*(e for e in events if e.match_id in playoffs))["seasons/2026/fighters"]
    rows = narrowed(views(*events), "playoffs/all/all/all")["fighters"]
    assert [row | {"qualified": False} for row in rows] == alone["fighters"] != []


@pytest.fixture
def serve(tmp_path):
    with Serve(tmp_path) as server:
        yield server


def test_a_service_keeps_one_up_to_date_for_every_kind_of_reader(serve):
    def publish(*events):
        serve.publish(*(json.loads(event.model_dump_json()) for event in events))

    def net_points(view):
        return view and {row["id"]: row["net_points"] for row in view["fighters"]}

    def wait_for(expected):
        for versions in followed:
            assert expected in map(net_points, versions)
        serve.wait_for(path, lambda view: net_points(view) == expected)

    path = f"{BOARDS}/all/all/all/money"
    publish(*EVENTS)
    serve.wait_for(path)
    followed = [
        roundcast.follow(path, url=serve.url),
        roundcast.follow(path, redis=serve.redis_url),
    ]
    wait_for({"bea": 3, "cy": 2, "di": -2, "ann": -3})
    serve.wait_for(path, narrowed(views(*EVENTS), "all/all/all/money").__eq__)
    # Only the phase is corrected, so no total of the season changes.
    publish(hold(11), result(12, 4, phase="Money"), result(11, 2, phase="Launch", **MEN))
    wait_for({"bea": 3, "ann": -3})
    publish(hold(None), *fought(1, phase="Money", home_fighter="Eve"))
    wait_for({"ann": 1, "eve": 1, "bea": -2})
    assert serve.request(f"/v1/{BOARDS}/all/all/all/mony")[0] == 404
    assert serve.request(f"/v1/{path}?delay=600")[0] == 503
    (found,) = serve.view("search?q=eve&season=2026")["results"]
    assert serve.view(found["path"])["name"] == "Eve"
