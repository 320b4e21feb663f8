"""Short names, colours and images on the graphics."""

import pytest
from playwright.sync_api import expect

from tests.air.fight_night import Match
from tests.air.screens import assert_fits, open_overlay
from tests.cards.feed import ended, scheduled, scored

expect.set_options(timeout=30_000)

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><path d="M0 0h9v3z"/></svg>'
# By WCAG's formula, against the panel.
CONTRAST = """(node) => {
    const luminance = (element) => {
        const levels = getComputedStyle(element).backgroundColor.match(/\\d+/g).map((n) => n / 255);
        const linear = (v) => (v < 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        const [r, g, b] = levels.map(linear);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    return luminance(node) / luminance(node.closest(".panel"));
}"""


def brand(who, **fields):
    return {"type": "brand_set", "id": who, **fields}


def test_a_brand_names_and_colours_a_team_unless_an_option_does(page, serve, season):
    home, away = f"Navy {season}", f"Black {season}"
    match = Match(serve, season).schedule(home, away).fight(1)
    open_overlay(page, match, "bug")
    serve.publish(brand(home, short_name="NVY", color="navy"), brand(away, color="#000000"))
    expect(page.locator(".name")).to_have_text(["NVY", away])
    expect(page.locator(".home .score")).to_have_css("background-color", "rgb(0, 0, 128)")
    expect(page.locator(".away .score")).to_have_css("background-color", "rgb(0, 0, 0)")
    for side in ("home", "away"):
        assert page.locator(f".share.{side}").evaluate(CONTRAST) >= 3

    open_overlay(page, match, "bug", home_color="e5383b")
    expect(page.locator(".name").first).to_have_text("NVY")
    expect(page.locator(".home .score")).to_have_css("background-color", "rgb(229, 56, 59)")


def test_an_image_that_fails_is_unseen_and_moves_nothing(page, serve, season, images):
    home, away = f"Seen {season}", f"Broken {season}"
    (images / f"{home}.svg").write_text(LOGO)
    (images / f"{away}.png").write_text("not a picture")
    held = []
    page.route("**/images/*", lambda route: held.append(route))
    match = Match(serve, season).schedule(home, away)
    page.goto(f"{serve.url}/overlays/bug?{match.query}", wait_until="commit")
    expect(page.locator("img")).to_have_count(2)
    boxes = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    before = page.locator(".name, .score").evaluate_all(boxes)
    page.unroute("**/images/*")
    expect(page.locator(".home img")).to_have_css("opacity", "1")
    expect(page.locator(".away img")).to_have_js_property("complete", True)
    expect(page.locator(".away img")).to_have_css("opacity", "0")
    assert page.locator(".name, .score").evaluate_all(boxes) == before


def test_every_graphic_that_names_an_athlete_has_their_headshot(page, serve, bout, images):
    red = f"Ira-{bout.card}"
    (images / f"{red}.svg").write_text(LOGO)
    serve.publish(brand(red, color="#00aa55"))
    booked = scheduled(pool=bout.card) | {"red": {"id": red, "name": "Ira Voss"}}
    bout.send(booked, scored(1, 0), ended("red", "ko", round=2))
    names = ("bug", "chart", "last-round", "tape", "scorecards", "result", "running-order")
    for name in (*names, "fighter"):
        open_overlay(page, bout, name)
        expect(page.locator(".home img")).to_have_css("opacity", "1")
        expect(page.locator(".home:has(img)")).to_have_css("--side", "#00aa55")
        assert_fits(page)


@pytest.mark.parametrize(("season", "marks"), [("demo-2", 1), ("demolition", 0)])
def test_the_demos_data_is_marked_as_simulated(page, match, marks):
    open_overlay(page, match, "bug")
    assert page.get_by_text("Simulated").count() == marks
