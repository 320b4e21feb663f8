"""Opening an overlay, and judging how it sits on the screen."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

LONG_FIGHTER = "Nguyễn Thị Ánh Ngọc Łukaszewska-Ødegårds"
MISFITS = """texts => texts.filter((text) => {
    const [own, room] = [text, text.parentNode].map((node) => node.getBoundingClientRect());
    const isWider = text.scrollWidth > text.parentNode.clientWidth + 1;
    const spills = own.height > room.height + 1 || isWider;
    return spills || text.matches(".cut");
}).map((text) => text.textContent)"""


def open_overlay(page, contest, name, **options):
    page.goto(f"{contest.serve.url}/overlays/{name}?{contest.query}&{urlencode(options)}")
    expect(page.locator(".panel")).to_be_visible()


def assert_fits(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.locator(".fit-text").evaluate_all(MISFITS) == []
    assert_inside_safe_area(page)


def assert_inside_safe_area(page):
    frame, box = page.viewport_size, page.locator(".graphic").bounding_box()
    for start, length in (("x", "width"), ("y", "height")):
        assert box[start] >= 0.05 * frame[length] - 1
        assert box[start] + box[length] <= 0.95 * frame[length] + 1


def press(serve, channel, button, **options):
    """Gives the channel's view."""
    status, body = serve.request(f"/v1/air/{channel}/{button}?{urlencode(options)}", b"")
    assert status == 202, body
    return json.loads(body)


def open_program(page, serve, channel, **options):
    page.goto(f"{serve.url}/overlays/program?channel={channel}&{urlencode(options)}")


def on_air(page, name):
    return page.locator(f"[data-graphic={name}] .graphic")
