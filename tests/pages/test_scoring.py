"""A fight night in the console."""

import pytest
from playwright.sync_api import expect

from tests.pages.ringside import Console, Match


def open_score_bug(page, match):
    overlay = page.context.new_page()
    overlay.goto(f"{match.serve.url}/overlays/bug?season={match.season}&match={match.match_id}")
    return overlay


def test_a_round_entered_in_two_taps_goes_on_air_and_a_void_takes_it_off(page, match):
    overlay = open_score_bug(page, match)
    console = Console(page, match)
    expect(overlay.locator(".score")).to_have_text(["0", "0"])

    console.choose("Phoenix 1–0")
    console.button("Save").tap()
    expect(overlay.locator(".score")).to_have_text(["1", "0"])
    # The published table gives 0.581752 for a lead of one with 23 rounds left.
    expect(overlay.get_by_text("58%")).to_be_visible()

    console.button("Round 1: Phoenix 1–0").tap()
    console.button("Void").tap()
    expect(overlay.locator(".score")).to_have_text(["0", "0"])
    expect(overlay.get_by_text("58%")).to_have_count(0)


def test_a_match_is_scheduled_scored_made_official_and_reopened(page, serve, namespace):
    page.goto(f"{serve.url}/console")
    for label, text in {"Home team": "Reno", "Away team": "Tulsa", "Rounds": "2"}.items():
        page.get_by_label(label).fill(text)
    page.locator("[name=season]").fill(f"{namespace}/27")
    page.get_by_role("button", name="Schedule and score").press("Enter")
    expect(page.get_by_role("heading", name="Round 1 of 2")).to_be_visible()

    match = Match(serve, f"{namespace}/27", "1")
    console = Console(page, match)
    console.enter("Reno 1–0")
    console.press("Edit details")
    page.get_by_label("Away team").fill("Waco")
    console.press("Save details")
    console.enter("Waco 4–0")
    match.wait_for(status="final", away="Waco", home_score=1, away_score=4)

    console.press("Make official")
    console.dialog.get_by_label("Winner").select_option("Reno")
    console.dialog.get_by_role("button", name="Make official").tap()
    match.wait_for(status="official", winner="home")
    console.press("Reopen")
    match.wait_for(status="final", winner="away")


@pytest.mark.parametrize(("action", "status"), [("Abandon", "abandoned"), ("Cancel", "cancelled")])
def test_a_match_ends_early_only_once_the_scorer_confirms(page, match, action, status):
    console = Console(page, match)
    console.press(action)
    console.type("Enter", "Escape")
    console.enter("Boston 1–0")
    match.wait_for(status="live")

    console.press(action)
    console.dialog.get_by_role("button", name=action).tap()
    match.wait_for(status=status)


def test_the_keyboard_enters_corrects_voids_and_undoes(page, match):
    console = Console(page, match)
    console.type("h", "Enter", "a", "4", "Enter", "e", "Enter", "h", "2", "d", "Enter")
    view = match.wait_for(rounds_left=20)
    assert [
        (row["home_points"], row["away_points"], row["method"]) for row in view["timeline"]
    ] == [
        (1, 0, "decision"),
        (0, 4, "ko/tko"),
        (0, 0, None),
        (2, 0, "dq"),
    ]

    console.type("[", "v", "Enter", "[", "[", "h", "Enter")
    match.wait_for_rounds((1, 1, 0, 1), (2, 4, 0, 2), (3, 0, 0, 1), (4, None, None, 2))
    console.type(*["u", "Enter"] * 3)
    match.wait_for_rounds((1, 1, 0, 1), (2, 0, 4, 3), (3, 0, 0, 1), (4, None, None, 4))


def test_a_round_entered_again_outranks_its_void(page, match):
    match.publish("round_voided", round=1, revision=7)
    match.wait_for_rounds((1, None, None, 7))
    Console(page, match).enter("Boston 2–0")
    match.wait_for_rounds((1, 0, 2, 8))


def test_a_correction_keeps_what_the_feed_said_besides(page, match):
    besides = {"home_fighter": "Ana", "home_fighter_id": "f1", "phase": "launch", "method": "split"}
    match.round(1, 10, 9, **besides)
    match.round(2, 10, 9)
    match.wait_for(rounds_left=22)
    console = Console(page, match)

    console.open_round(1)
    console.enter("Boston 10–9")
    row = match.wait_for(home_score=19, away_score=19)["timeline"][0]
    assert besides.items() <= row.items()
    expect(console.heading).to_have_text("Round 3 of 24")


def test_a_name_that_the_feed_gave_an_id_stays_one_fighter(page, match):
    match.round(1, 1, 0, home_fighter="Ana Núñez", home_fighter_id="f1", away_fighter="Bo")
    match.wait_for(rounds_left=23)
    console = Console(page, match)
    expect(page.locator("#home-roster option")).to_have_attribute("value", "Ana Núñez")

    page.get_by_label("Phoenix fighter").fill("Ana Núñez")
    page.get_by_label("Boston fighter").fill("Cy Dale")
    console.enter("Phoenix 1–0")
    row = match.wait_for(rounds_left=22)["timeline"][1]
    assert (row["home_fighter_id"], row["away_fighter_id"]) == ("f1", "cy-dale")
    expect(page.get_by_label("Phoenix fighter")).to_have_value("")


def test_settings_carry_fighters_and_ten_point_scores_to_the_next_round(page, match):
    console = Console(page, match)
    page.get_by_text("Other scores and settings").tap()
    page.get_by_label("Ten-point must").check()
    page.get_by_label("Keep the same fighters").check()
    page.get_by_label("Phoenix fighter").fill("Ana")
    console.enter("Phoenix 10–8")
    console.enter("Boston 10–9")
    view = match.wait_for(home_score=19, away_score=18)
    assert [row["home_fighter"] for row in view["timeline"]] == ["Ana", "Ana"]


def test_an_award_changes_only_the_official_score(page, match):
    console = Console(page, match)
    console.press("Add award")
    page.get_by_label("Boston points").fill("3")
    console.press("Save")
    match.wait_for(official_away_score=3, away_score=0, rounds_left=24)
    expect(console.heading).to_have_text("Round 1 of 24")


def test_held_results_stay_off_air_until_each_is_released(page, match):
    overlay = open_score_bug(page, match)
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.press("Hold results")
    console.enter("Boston 4–0")
    console.enter("Phoenix 2–0")
    match.wait_for(held_rounds=[2, 3], home_score=1, away_score=0)
    expect(overlay.locator(".score")).to_have_text(["1", "0"])

    page.reload()
    expect(console.button("Round 2: Boston 4–0")).to_contain_text("held")
    expect(console.heading).to_have_text("Round 4 of 24")
    console.press("Release round 2")
    expect(overlay.locator(".score")).to_have_text(["1", "4"])
    console.press("Release all")
    expect(overlay.locator(".score")).to_have_text(["3", "4"])
    match.wait_for(hold_through_round=None)
