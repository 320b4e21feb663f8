"""Slips, outages and a second scorer never lose a round, or enter one twice."""

import pytest
from playwright.sync_api import expect

from tests.harness import Serve
from tests.pages.ringside import Console, Match
from tests.service.freezing import frozen_agent

WRITES = "**/v1/events*"


def test_a_double_tap_acts_once(page, match):
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.choose("Boston 2–0")
    console.button("Save").dblclick()
    console.wait_until_saved()
    match.wait_for_rounds((1, 1, 0, 1), (2, 0, 2, 1))

    # These two put another action under the finger.
    console.button("Undo").dblclick()
    console.button("Hold results").dblclick()
    console.wait_until_saved()
    match.wait_for(hold_through_round=1)
    assert match.rounds() == [(1, 1, 0, 1), (2, None, None, 2)]


def test_a_hold_is_pending_until_the_server_has_it_in_force(page, serve, match):
    console, panel = Console(page, match), page.locator(".hold")
    with frozen_agent(serve):
        with page.expect_response(WRITES):
            console.press("Hold results")
        expect(console.news).not_to_contain_text("not sent yet")
        assert "Hold pending" in panel.inner_text()
        assert "Saved" not in console.news.text_content()
    expect(panel).to_contain_text("What you save next stays off the air")
    console.wait_until_saved()


def test_a_retry_after_a_lost_reply_is_the_same_event(page, match):
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data)
        reply = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=reply)

    page.route(WRITES, lose_the_first_reply)
    console = Console(page, match)
    console.enter("Phoenix 4–0")
    console.wait_until_saved()

    first, second = sent
    assert first == second
    match.wait_for_rounds((1, 4, 0, 1))
    expect(console.heading).to_have_text("Round 2 of 24")


def test_rounds_saved_while_the_server_is_down_are_sent_when_it_returns(page, serve, match):
    console = Console(page, match)
    spectator = page.context.new_page()
    spectator.goto(f"{serve.url}/#/{match.path}")
    expect(spectator.locator(".score")).to_have_text("0–0")

    serve.stop()
    try:
        expect(spectator.get_by_role("alert")).to_contain_text("figures may be old")
        expect(console.alert).to_contain_text("The server is unreachable")
        console.enter("Phoenix 1–0")
        console.enter("Boston 2–0")
        expect(console.news).to_contain_text("2 changes not sent yet")
    finally:
        serve.start()

    console.wait_until_saved()
    expect(console.alert).to_be_empty()
    expect(spectator.locator(".score")).to_have_text("1–2")
    expect(spectator.get_by_role("alert")).to_be_empty()


def test_an_unsent_round_survives_closing_the_tab(page, match):
    page.route(WRITES, lambda route: route.abort())
    console = Console(page, match)
    console.enter("Phoenix 3–0")
    expect(console.alert).to_contain_text("1 change waiting")
    reopened = page.context.new_page()
    page.close()

    Console(reopened, match)
    match.wait_for_rounds((1, 3, 0, 1))


@pytest.mark.parametrize(
    ("answer", "stands", "undone"),
    [("Keep theirs", (1, 0, 4, 1), (1, 0, 4, 1)), ("Use mine", (1, 2, 0, 2), (1, 0, 4, 3))],
)
def test_the_scorer_decides_when_someone_else_wrote_first(page, match, answer, stands, undone):
    page.route(WRITES, lambda route: route.abort())
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    # This correction's revision is higher than the rival's, and must not win unasked.
    console.open_round(1)
    console.enter("Phoenix 2–0")
    match.round(1, 0, 4)
    match.wait_for(away_score=4)
    page.unroute(WRITES)

    expect(console.dialog).to_contain_text("Someone else changed round 1 first")
    expect(console.dialog.get_by_role("definition")).to_contain_text(["Boston 4–0", "Phoenix 2–0"])
    console.press(answer)
    console.enter("Boston 1–0")
    match.wait_for_rounds(stands, (2, 0, 1, 1))
    console.type("u", "Enter", "u", "Enter")
    match.wait_for_rounds(undone, (2, None, None, 2))


def test_a_round_being_filled_in_does_not_slide_into_the_next(page, match):
    console = Console(page, match)
    console.choose("Phoenix 1–0")
    match.round(1, 0, 4)
    expect(page.get_by_text("Someone else has just changed this")).to_be_visible()
    expect(console.heading).to_have_text("Round 1 of 24")

    console.press("Save")
    console.press("Use mine")
    match.wait_for_rounds((1, 1, 0, 2))
    console.press("Undo")
    match.wait_for_rounds((1, 0, 4, 3))


def test_undo_asks_before_it_takes_back_what_someone_else_corrected(page, match):
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.wait_until_saved()
    match.round(1, 2, 0)
    expect(console.news).to_contain_text("Changed elsewhere. Round 1: Phoenix 2–0")

    console.press("Undo")
    console.press("Keep theirs")
    expect(console.news).to_contain_text("Kept theirs")
    assert match.rounds() == [(1, 2, 0, 1)]


def test_a_refused_round_is_reported_and_can_be_entered_again(page, match):
    console = Console(page, match)
    name = page.get_by_label("Phoenix fighter")
    name.evaluate("(input) => input.removeAttribute('maxlength')")
    name.fill("x" * 201)
    console.enter("Phoenix 1–0")
    expect(console.news).to_contain_text("Round 1 was not saved")
    expect(console.news).to_contain_text("home_fighter")
    expect(name).to_have_value("x" * 201)

    name.fill("Ana")
    console.enter("Boston 1–0")
    match.wait_for_rounds((1, 0, 1, 1))


def test_a_conflict_that_names_no_rival_is_a_refusal(page, match):
    cause = "this id is taken by Reno v Tulsa"
    refusal = {"error": cause, "problems": [{"position": None, "field": None, "cause": cause}]}
    page.route(WRITES, lambda route: route.fulfill(status=409, json=refusal), times=1)
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    expect(console.news).to_contain_text(f"Round 1 was not saved: {cause}")
    console.enter("Boston 1–0")
    match.wait_for_rounds((1, 0, 1, 1))


def test_the_console_asks_for_the_token_once(page, tmp_path):
    with Serve(tmp_path, "--token", "ringside") as guarded:
        match = Match(guarded, "2026").schedule()
        console = Console(page, match)
        page.get_by_label("Token").fill("ringsíde ✓")
        console.press("Continue")
        expect(page.get_by_text("did not accept that token")).to_be_visible()
        page.get_by_label("Token").fill("ringside")
        console.press("Continue")
        console.enter("Phoenix 1–0")
        console.wait_until_saved()

        page.reload()
        expect(console.heading).to_have_text("Round 2 of 24")
        console.press("Forget token")
        expect(console.heading).to_have_text("This server needs a token")
