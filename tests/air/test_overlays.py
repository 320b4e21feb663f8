import signal
import time
from urllib.parse import urlsplit

import pytest
import redis
from playwright.sync_api import expect

from roundcast.web import display
from roundcast.web.overlays import Overlay, described
from tests.air.fight_night import HOSTILE, Match, ask, publish_rivalry
from tests.air.screens import LONG_FIGHTER, assert_fits, assert_inside_safe_area, open_overlay
from tests.harness import Serve

expect.set_options(timeout=30_000)

OVERLAYS = [name for name, one in described()["overlays"].items() if "season" in one["options"]]
LONG_TEAM = "Asociación Pugilística São João del-Rei!"
WIDEST = "W" * 40


def test_the_bug_shows_a_round_and_takes_it_back_when_voided(page, serve, match):
    open_overlay(page, match, "bug")
    expect(page.locator(".name")).to_have_text(["Phoenix", "Boston"])
    match.fight(1)
    expect(page.locator(".score")).to_have_text(["1", "0"])
    expect(page.locator(".chance")).to_have_text(["58%", "42%"])  # WP(+1, 23) = 0.581752
    expect(page.locator(".count")).to_have_text("2/24")
    serve.publish(match.event("round_voided", round=1))
    expect(page.locator(".chance")).to_have_text(["50%", "50%"])
    expect(page.locator(".score")).to_have_text(["0", "0"])


def test_a_level_last_round_is_cued_and_its_held_result_waits_for_release(page, serve, match):
    open_overlay(page, match.fight(*[0] * 12), "bug")
    expect(page.locator(".cue")).to_have_text("")  # LI(0, 12) = 1.855
    match.fight(*[0] * 11)
    expect(page.locator(".cue")).to_have_text("High leverage6.6×")  # LI(0, 1) = 6.625
    serve.publish(match.event("match_hold", through_round=23), match.result(24, -1))
    serve.wait_for(match.path, lambda view: view["held_rounds"])
    expect(page.locator(".score")).to_have_text(["0", "0"])
    serve.publish(match.event("match_hold", through_round=None))
    expect(page.locator(".verdict")).to_have_text("WinnerBoston")


def test_each_overlay_shows_the_published_half_point_round(page, match):
    match.fight(-2, *[0] * 14, home_fighter="Cy Red").fight(4)
    open_overlay(page, match, "last-round")
    expect(page.locator(".credit .big")).to_have_text(["+0.50", "−0.50"])
    open_overlay(page, match, "fighter")
    expect(page.locator(".lead .big")).to_have_text("+0.50")
    open_overlay(page, match, "fighter", fighter="CY  red")
    expect(page.locator(".portrait .name")).to_have_text("Cy Red")
    open_overlay(page, match, "leaderboard")
    expect(page.locator(".entry .name")).to_have_text(["Cy Red", "Bea Blue"])
    open_overlay(page, match, "chart")
    expect(page.locator("svg title").last).to_contain_text("Round 16: 4–0")
    expect(page.locator("svg title")).to_have_count(16)


def test_the_next_round_shows_every_way_that_a_match_can_end(page, match):
    open_overlay(page, match.fight(1, *[0] * 22), "next-round")
    expect(page.locator(".chance.home")).to_have_text(["100%"] * 5 + ["50%"] + ["0%"] * 3)


@pytest.mark.parametrize("sport", ["boxing", "mma"])
def test_a_pool_has_a_ranking_and_career_cards(page, serve, season, sport):
    publish_rivalry(serve, sport, season)
    page.goto(f"{serve.url}/overlays/leaderboard?pool={sport}/{season}")
    expect(page.locator(".entry .name")).to_have_text(["Al Roß", "Bo"])
    page.goto(f"{serve.url}/overlays/fighter?pool={sport}/{season}&fighter=Al Roß")
    expect(page.locator(".portrait .name")).to_have_text("Al Roß")
    expect(page.locator(".lead .big")).not_to_have_text("–")


def test_a_career_card_is_found_by_a_turkish_or_greek_name(page, serve, season):
    publish_rivalry(serve, "mma", season, winner="Yılmaz Νίκος")
    page.goto(f"{serve.url}/overlays/fighter?pool=mma/{season}&fighter=Yılmaz Νίκος")
    expect(page.locator(".portrait .name")).to_have_text("Yılmaz Νίκος")


@pytest.mark.parametrize("name", OVERLAYS)
def test_long_and_hostile_names_show_whole_inside_the_safe_area(page, serve, season, name):
    requests = []
    page.on("request", lambda request: requests.append(urlsplit(request.url)))
    match = Match(serve, season).schedule(home=HOSTILE, away=LONG_TEAM)
    open_overlay(page, match.fight(1, home_fighter=LONG_FIGHTER, away_fighter=WIDEST), name)
    expect(page.locator(".graphic")).to_contain_text(HOSTILE)
    assert_fits(page)
    asked = {url.path for url in requests if url.scheme != "data"}
    assert asked == {f"/overlays/{name}", "/images"}


def test_colour_position_and_scale_are_options(page, serve, match):
    # As typed by hand: the # is not escaped.
    page.goto(
        f"{serve.url}/overlays/bug?home_color=#ffff00&{match.query}&position=top-left&scale=3"
    )
    score = page.locator(".home .score")
    expect(score).to_have_css("background-color", "rgb(255, 255, 0)")
    expect(score).to_have_css("color", "rgb(10, 14, 23)")
    assert page.locator(".graphic").bounding_box()["y"] == pytest.approx(54)
    assert_inside_safe_area(page)


@pytest.mark.parametrize(
    "query",
    [
        "dealy=30",
        "delay=30s",
        "delay=30&delay=0",
        "_=1?delay=30",
        "match=6",
        "bout=3",
        "card=a&season=b",
        "accent=url(x)",
    ],
)
def test_a_mistaken_option_shows_its_cause_and_no_score(page, serve, query):
    page.goto(f"{serve.url}/overlays/bug?{query}")
    expect(page.locator(".notice")).to_contain_text(query.partition("=")[0])
    expect(page.locator(".graphic")).to_have_count(0)


def test_a_delayed_overlay_following_the_live_match_is_never_early(page, serve, match):
    published = time.monotonic()
    match.fight(4)
    page.goto(f"{serve.url}/overlays/bug?season={match.season}&delay=2")
    page.locator(".score", has_text="4").wait_for()
    assert time.monotonic() - published >= 2


def test_one_browser_holds_more_than_six_overlays(page, serve, match):
    page.goto(f"{serve.url}/healthz")
    frames = (f'<iframe src="/overlays/bug?{match.query}&_={n}"></iframe>' for n in range(7))
    page.evaluate("html => { document.body.innerHTML = html }", "".join(frames))
    for number in range(7):
        expect(page.frame_locator("iframe").nth(number).locator(".score")).to_have_text(["0", "0"])


def test_event_streams_take_over_where_websockets_are_blocked(page, match):
    page.route_web_socket("**/v1/stream?*", lambda socket: socket.close())
    open_overlay(page, match, "bug")
    match.fight(2)
    expect(page.locator(".score")).to_have_text(["2", "0"])


def test_a_saved_overlay_waits_for_its_server_and_keeps_a_result_through_a_restart(page, tmp_path):
    scores, stale = page.locator(".score"), page.locator(".stale-mark")
    serve = Serve(tmp_path)
    (tmp_path / "saved.html").write_text(Overlay("bug", serve.url).page(), encoding="utf-8")
    page.goto((tmp_path / "saved.html").as_uri())
    with serve:
        match = Match(serve, "2026").schedule(rounds=2).fight(1)
        expect(scores).to_have_text(["1", "0"])
        match.fight(-3)
        expect(page.locator(".verdict")).to_have_text("WinnerBoston")
        serve.stop()
        expect(stale).to_be_visible()
        serve.start()
        expect(stale).to_be_hidden()
        serve.publish(match.result(2, -2))
        expect(scores).to_have_text(["1", "2"])


def test_scores_are_marked_stale_while_scoring_is_stuck(page, serve, match):
    open_overlay(page, match, "bug")
    with redis.Redis.from_url(serve.redis_url) as store:
        store.client_pause(60_000, all=False)
        try:
            expect(page.locator(".stale-mark")).to_be_visible()
            assert ask(serve, f"/feeds/match.json?{match.query}").json[0]["stale"]
        finally:
            store.client_unpause()
    expect(page.locator(".stale-mark")).to_be_hidden()


def test_scores_are_marked_stale_when_an_open_stream_goes_silent(page, serve, match):
    page.clock.install()
    open_overlay(page, match, "bug")
    serve.process.send_signal(signal.SIGSTOP)
    try:
        page.clock.run_for(20_000)
        assert page.locator(".stale-mark").is_visible()
    finally:
        serve.process.send_signal(signal.SIGCONT)
    expect(page.locator(".stale-mark")).to_be_hidden()


def test_overlays_and_feeds_round_alike(page, serve):
    page.goto(f"{serve.url}/healthz")
    cases = [
        ("percents", [0.125, False], ["13%", "87%"]),
        ("percents", [0.9999, True], [">99%", "<1%"]),
        ("percents", [0, False], ["<1%", ">99%"]),
        ("percents", [1, True], ["100%", "0%"]),
        ("signed", [0.125], "+0.13"),
        ("signed", [-0.001], "0.00"),
        ("times", [6.25], "6.3×"),
    ]
    script = "async ([name, given]) => (await import('/static/format.js'))[name](...given)"
    for name, given, expected in cases:
        assert page.evaluate(script, [name, given]) == expected
        shown = getattr(display, name)(*given)
        assert (list(shown) if isinstance(shown, tuple) else shown) == expected
