"""One night on a server of its own: the bug and the feeds, through a restart and a wipe."""

import json

import pytest
import redis
from playwright.sync_api import expect

from tests.air.fight_night import Match, ask, feed
from tests.harness import Serve, wait_until

TONIGHT, LAST_WEEK = "2026-03-07", "2026-02-28"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    images = tmp_path_factory.mktemp("images")
    for name in ("Las Vegas.SVG", "notes.txt", "page.html", ".hidden.png"):
        (images / name).write_text(SVG)
    with Serve(tmp_path_factory.mktemp("night"), "--images", images) as server:
        yield server


def test_only_the_folders_images_are_served_and_none_can_run_a_script(serve):
    assert ask(serve, "/images").json == {"images": ["las-vegas"]}
    logo = ask(serve, "/images/las-vegas")
    assert (logo.headers["Content-Type"], logo.body.decode()) == ("image/svg+xml", SVG)
    assert "sandbox" in logo.headers["Content-Security-Policy"]
    for wanted in ("notes", "page.html", ".hidden", "Las%20Vegas.SVG", "..%2Fimages0%2Flas-vegas"):
        assert ask(serve, f"/images/{wanted}").status == 404


def test_tonights_match_has_the_bug_and_the_feeds_whatever_else_is_in_the_log(serve, page):
    def on_air(home):
        serve.wait_until_idle()
        wait_until(lambda: feed(serve, "match", "")[0]["home"] == home)
        expect(page.locator(".panel")).to_contain_text(home, ignore_case=True)
        assert serve.view("live/match")["home"] == home

    def scheduled(match_id, home, date=TONIGHT):
        return Match(serve, "2026", match_id).schedule(home, rounds=2, date=date)

    def press(route):
        assert ask(serve, f"/v1/air/main/{route}", "POST").status == 202

    voided = scheduled("1", "Voided", LAST_WEEK).fight(1, 1)
    scheduled("2", "Suspended", LAST_WEEK).fight(1)
    serve.publish(voided.event("round_voided", round=2, revision=2))
    page.goto(f"{serve.url}/overlays/bug")
    on_air("Suspended")

    # The one that began first has the later id, and the other has moved since.
    first = scheduled("9", "First").fight(1)
    second = scheduled("3", "Second").fight(1)
    on_air("First")
    serve.stop()
    serve.start()
    on_air("First")

    first.fight(1)
    serve.publish(voided.result(2, -1, revision=3))
    with redis.from_url(serve.redis_url) as store:
        store.flushall()
    serve.wait_for(first.path)
    page.reload()
    on_air("First")
    second.fight(1)
    on_air("Second")

    forfeited = scheduled("4", "Forfeited")
    serve.publish(forfeited.event("match_status", status="official", winner="away"))
    on_air("Forfeited")

    press(f"contest?path={scheduled('5', 'Chosen').path}")
    press("take/bug")
    press("clock/start")
    on_air("Chosen")
    air = serve.wait_for("air/main", lambda view: view["clock"])
    assert serve.run("rebuild").returncode == 0
    on_air("Chosen")
    assert serve.view("air/main") == air

    verified = serve.run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert "graphic_taken" in serve.run("audit", "air/main/controls/graphics").stdout
    assert serve.run("replay", "--season", "2026", "--into", "again").returncode == 0
    with redis.from_url(serve.redis_url) as store:
        replayed = json.loads(store.get("again:air:main"))
    assert replayed == air | {"clock": air["clock"] | {"at": replayed["clock"]["at"]}}
    assert replayed["clock"]["at"] > air["clock"]["at"]

    press("contest")
    on_air("Forfeited")
