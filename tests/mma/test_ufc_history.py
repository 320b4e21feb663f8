"""The public UFC history, against the record."""

import csv
import json
import math
import random
from collections import Counter
from statistics import fmean

import pytest
import redis

from roundcast.importers.ufc_scrape import import_ufc_scrape
from roundcast.importers.ufcstats import import_ufcstats
from roundcast.models.codec import dump_event
from tests.harness import Serve
from tests.mma.feed import views_of


@pytest.fixture(scope="module")
def bouts(shared_data):
    imported = import_ufcstats(shared_data / "ufc")
    assert (imported.skipped, imported.warnings) == ([], [])
    return imported.events


@pytest.fixture(scope="module")
def views(bouts):
    return views_of(bouts)


@pytest.fixture(scope="module")
def snapshots(views):
    return [snapshot for view in views.values() for snapshot in view.get("snapshots", ())]


def named(views, name):
    return [view for view in views.values() if "titles" in view and view["name"] == name]


def test_the_import_has_the_published_counts(bouts):
    titles, results = [bout.title for bout in bouts], [bout.result for bout in bouts]
    assert len(bouts) == 7982
    assert len({corner.id for bout in bouts for corner in (bout.red, bout.blue)}) == 2553
    assert (titles.count("undisputed"), titles.count("interim")) == (336, 28)
    assert (results.count("no_contest"), results.count("draw")) == (86, 58)
    assert sum(bout.red.stats is None for bout in bouts) == 21


def test_both_formats_agree_on_the_bouts_that_they_share(shared_data, bouts, tmp_path):
    assert len(import_ufc_scrape(shared_data / "ufc-scrape").skipped) == 4
    ids = tmp_path / "ids.csv"
    ids.write_text("name,id\nZach Reese,23dec7c47cb418f8\nRafael Cerquiera,09a4447655fd4b7b\n")
    scraped = import_ufc_scrape(shared_data / "ufc-scrape", ids=ids).events
    # The site has since revised some fighters' details.
    revised = {corner: {"name", "born", "reach_cm"} for corner in ("red", "blue")}
    cleaned = {bout.bout_id: bout for bout in bouts}
    assert len(scraped) == 1037
    for bout in scraped:
        assert bout.model_dump(exclude=revised) == cleaned[bout.bout_id].model_dump(exclude=revised)


def test_the_usual_three_lead_the_ranking(views):
    top = [row["name"] for row in views["mma/ufc/ranking"]["athletes"][:3]]
    assert top == ["Jon Jones", "Georges St-Pierre", "Anderson Silva"]


@pytest.mark.parametrize(
    ("ranking", "leader"),
    [
        ("ranking/welterweight", "Georges St-Pierre"),
        ("ranking/light-heavyweight", "Jon Jones"),
        ("ranking/middleweight", "Anderson Silva"),
        ("contenders/lightweight", "Islam Makhachev"),
    ],
)
def test_a_division_is_led_by_whom_a_fan_expects(views, ranking, leader):
    assert views[f"mma/ufc/{ranking}"]["athletes"][0]["name"] == leader


def test_under_random_weights_jones_leads_three_times_in_four(views):
    rng, rows = random.Random(1), views["mma/ufc/ranking"]["athletes"]

    def leader(weights):
        def mean(row):
            pairs = zip(row["components"].values(), weights, strict=True)
            return fmean(*zip(*(pair for pair in pairs if pair[0] is not None), strict=True))

        return max(rows, key=mean)["name"]

    # Exponential draws make every way to share out 100% equally likely.
    leaders = Counter(leader([rng.expovariate(1) for _ in range(8)]) for _ in range(500))
    names = [name for name, _ in leaders.most_common(3)]
    assert names == ["Jon Jones", "Anderson Silva", "Georges St-Pierre"]
    assert 0.70 < leaders["Jon Jones"] / 500 < 0.80


def test_the_belts_match_the_record(views):
    assert named(views, "Demetrious Johnson")[0]["titles"]["longest_streak"] == 11
    assert named(views, "Anderson Silva")[0]["titles"]["longest_streak"] == 10
    assert len(named(views, "Amanda Nunes")[0]["titles"]["divisions"]) == 2
    # His belt was renamed during his reign.
    assert named(views, "Tito Ortiz")[0]["titles"]["longest_streak"] == 5
    assert len(named(views, "Bruno Silva")) == 2


def test_about_one_corner_in_twenty_enters_as_elite(snapshots):
    assert 0.04 < sum(each["rating_before"] >= 70 for each in snapshots) / len(snapshots) < 0.06


def test_the_forecasts_of_2019_to_2024_have_a_log_loss_within_0_650(shared_data, snapshots):
    with (shared_data / "ufc" / "odds.csv").open() as file:
        priced = {row["bout_id"] for row in csv.DictReader(file)}
    losses = [
        -math.log(each["win_probability"])
        for each in snapshots
        if each["result"] == "win" and each["date"] >= "2019" and each["bout_id"] in priced
    ]
    assert len(losses) == 2965
    assert sum(losses) / len(losses) <= 0.650


def test_the_history_reaches_redis_through_kafka_as_it_is_scored_offline(
    bouts, views, kafka, redis_server, namespace, tmp_path
):
    servers = ("--kafka", kafka.address, "--redis", redis_server.url, "--namespace", namespace)
    with Serve(tmp_path, *servers) as serve:
        # The bulk, then new cards, then the earlier half of the newest.
        for part in bouts[:-200], bouts[-200:-12] + bouts[-6:], bouts[-12:-6]:
            lines = "".join(dump_event(bout).decode() + "\n" for bout in part)
            published = serve.run("publish", "-", stdin=lines)
            assert published.returncode == 0, published.stderr
            serve.wait_until_idle()
    with redis.Redis.from_url(redis_server.url) as server:
        stored = server.mget([f"{namespace}:{path.replace('/', ':')}" for path in views])
    for (path, view), raw in zip(views.items(), stored, strict=True):
        assert json.loads(raw) == view, path
