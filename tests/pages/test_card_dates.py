"""A bout that has ended is never dated over two days ahead."""

import datetime as dt

import pytest
from playwright.sync_api import expect

from tests.cards.feed import ended, scheduled
from tests.pages.card_console import Bout, CardConsole

WRITES = "**/v1/events*"
NOW = dt.datetime(2026, 3, 7, 12, tzinfo=dt.UTC)


@pytest.fixture(autouse=True)
def on_the_seventh(page):
    page.clock.set_system_time(NOW)


def describe_a_knockout(page, bout, date):
    bout.publish(scheduled(pool=None, date=date)).wait_for(date=date)
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.wait_until_saved()
    console.stop("KO/TKO", "Ira Voss")
    return console


def test_announcing_moves_a_bout_that_is_too_far_ahead_to_today(page, bout):
    console = describe_a_knockout(page, bout, "2026-03-10")
    today = page.evaluate("new Date().toLocaleDateString('sv')")
    page.route("**/v1/**", lambda route: route.abort())
    console.press("See what will air")
    expect(console.dialog).to_contain_text("This bout is dated 10 Mar 2026")
    console.confirm("Move to today and announce")
    with page.expect_response(WRITES) as answered:
        page.unroute("**/v1/**")
    sent = answered.value.request.post_data_json
    assert [one["type"] for one in sent] == ["bout_scheduled", "bout_ended"]
    bout.wait_for(status="final", date=today)

    console.press("Undo")
    bout.wait_for(status="live", date="2026-03-10")


def test_a_bout_two_days_ahead_keeps_its_date(page, bout):
    describe_a_knockout(page, bout, "2026-03-09").announce("Ira Voss wins · KO/TKO, round 1")
    bout.wait_for(status="final", date="2026-03-09")


def test_a_bout_that_has_ended_is_not_moved_too_far_ahead(page, serve, bout):
    bout.publish(ended("red", "ko")).wait_for(status="final")
    second = Bout(serve, bout.card, "2").publish(scheduled("Al Roy", "Jo Kay", pool=None))
    serve.wait_for(f"cards/{bout.card}", lambda card: len(card["bouts"]) == 2)
    console = CardConsole(page, bout.on_card)
    expect(console.bouts).to_have_count(2)
    console.press("Change date")
    console.fill({"Date": "2026-03-10"})
    console.confirm("Move")
    expect(console.news).to_contain_text("but for 1 bout with a result")
    second.wait_for(date="2026-03-10")
    bout.wait_for_entries("bout_scheduled", ["date"], ("2026-03-07",))

    console.press("Edit Ira Voss")
    page.get_by_text("Date, sport, pool").click()
    console.fill({"Date": "2026-03-10"})
    expect(console.button("It has ended")).to_be_disabled()
