"""An award that two scorers enter counts once, and two awards count twice."""

import pytest
from playwright.sync_api import expect

from tests.pages.ringside import Console

REQUESTS = "**/v1/**"
SAME, ANOTHER = "No, the same one", "Yes, add mine"


@pytest.mark.parametrize(("answer", "total"), [(SAME, 3), (ANOTHER, 6)])
def test_the_second_scorer_is_asked_whether_it_is_another_award(page, match, answer, total):
    match.round(100, 0, 3, method="award")
    match.wait_for(official_away_score=3)
    console = Console(page, match)
    console.give_award("Boston", 3)
    expect(console.dialog).to_contain_text("Is this another award?")
    console.press(answer)
    console.enter("Phoenix 1–0")
    match.wait_for(home_score=1, official_away_score=total)


def test_a_scorer_is_not_asked_about_their_own_awards(page, match):
    console = Console(page, match)
    console.give_award("Boston", 3)
    console.give_award("Boston", 3)
    match.wait_for(official_away_score=6)


def test_an_award_given_while_the_form_was_open_is_not_replaced(page, match):
    console = Console(page, match)
    console.press("Add award")
    match.round(100, 1, 0, method="award")
    expect(page.get_by_text("Already given: Phoenix 1–0")).to_be_visible()
    page.get_by_label("Boston points").fill("3")
    console.press("Save")
    match.wait_for(official_home_score=1, official_away_score=3)


def test_awards_given_in_an_outage_are_compared_with_those_given_meanwhile(page, match):
    console = Console(page, match)
    page.route(REQUESTS, lambda route: route.abort())
    console.give_award("Boston", 3)
    console.give_award("Phoenix", 1)
    match.round(100, 0, 2, method="award")
    match.round(102, 1, 0, method="award")
    match.wait_for(official_home_score=1, official_away_score=2)
    page.unroute(REQUESTS)

    versions = console.dialog.get_by_role("definition")
    expect(versions).to_have_text(["Award: Boston 2–0", "Award: Boston 3–0"])
    console.press(ANOTHER)
    expect(versions).to_have_text(["Award: Phoenix 1–0"] * 2)
    console.press(SAME)
    expect(console.news).to_contain_text("it had been entered already")
    match.wait_for_rounds((100, 0, 2, 1), (102, 1, 0, 1), (103, 0, 3, 1))

    console.press("Undo")
    match.wait_for_rounds((100, 0, 2, 1), (102, 1, 0, 1), (103, None, None, 2))
    expect(page.get_by_role("log")).to_be_empty()
