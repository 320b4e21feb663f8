"""Stray keys, a small screen and a change of mind put nothing wrong on air."""

from playwright.sync_api import expect

from tests.pages.card_console import CardConsole
from tests.pages.ringside import Console

PHONE = {"width": 390, "height": 664}
# Among them are the keys of Undo, Void and both releases, before a space and before Enter. The last
# three have no letter that is not some desk's key.
NAMES = ["Luis Cruz", "Bruno Ruiz", "ru diaz", "nu vu", "Ada", "Ben", "Bree"]


def type_stray_names(page):
    for name in NAMES:
        for letter in name:
            page.keyboard.press(f"Shift+{letter}" if letter.isupper() else letter)
        page.keyboard.press("Enter")


def test_tab_goes_from_one_fighter_to_the_other(page, match):
    console = Console(page, match)
    page.keyboard.type("fAna Ruiz")
    console.type("Tab")
    page.keyboard.type("Luis Cruz")
    console.type("Tab", "h", "Enter")
    [row] = match.wait_for(home_score=1)["timeline"]
    assert (row["home_fighter"], row["away_fighter"]) == ("Ana Ruiz", "Luis Cruz")


def test_names_typed_outside_a_field_change_nothing_in_a_match(page, match):
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.press("Hold results")
    console.enter("Boston 4–0")
    console.wait_until_saved()
    console.open_round(1)
    type_stray_names(page)
    expect(console.news).to_contain_text("that typing was not in a field")

    console.type("Escape", "e", "Enter")
    match.wait_for_rounds((1, 1, 0, 1), (2, 0, 4, 1), (3, 0, 0, 1))
    match.wait_for(held_rounds=[2, 3])


def test_names_typed_outside_a_field_change_nothing_in_a_bout(page, bout):
    console = CardConsole(page, bout)
    console.press("Start the bout")
    type_stray_names(page)
    expect(console.news).to_contain_text("that typing was not in a field")
    console.deduct("Sam Ode")
    bout.wait_for_entries("points_deducted", ["round"], (1,))
    kinds = {fact["type"] for fact in bout.facts()}
    assert kinds == {"bout_scheduled", "bout_started", "points_deducted"}


def test_redo_brings_back_what_was_undone_until_something_else_is_entered(page, match):
    console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.enter("Boston 4–0")
    for action in ("Undo", "Undo", "Redo", "Redo"):
        console.press(action)
    match.wait_for_rounds((1, 1, 0, 3), (2, 0, 4, 3))
    expect(console.heading).to_have_text("Round 3 of 24")

    console.press("Undo")
    console.enter("Phoenix 2–0")
    expect(console.button("Redo")).to_be_disabled()


def test_redo_brings_back_a_bouts_knockdown_cards_and_bell(page, bout):
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.knockdown("Ira Voss")
    console.score("RRr")
    for action in ("Undo", "Undo", "Redo"):
        console.press(action)
    expect(console.tally).to_contain_text("1 knockdown by Ira Voss, not on air yet")
    console.press("Redo")
    bout.wait_for_entries("round_stats", ["revision"], (3,))
    bout.wait_for_cards((1, 1, 10, 8), (1, 2, 10, 8), (1, 3, 10, 9))


def test_undo_takes_the_form_to_the_round_that_was_undone_and_no_name_is_lost(page, match):
    console, name = Console(page, match), page.get_by_label("Phoenix fighter")
    name.fill("Ana")
    console.enter("Phoenix 1–0")
    name.fill("Bea")
    console.open_round(1)
    console.press("Back to round 2")
    expect(name).to_have_value("Bea")

    console.press("Undo")
    expect(console.heading).to_have_text("Round 1 of 24")
    expect(name).to_have_value("Ana")
    console.enter("Boston 1–0")
    expect(name).to_have_value("Bea")


def test_undo_takes_a_bouts_form_to_the_round_that_was_undone(page, bout):
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.score("rrr")
    console.give_cards("b")
    console.press("Undo")
    expect(page.get_by_role("heading", name="Cards for round 1")).to_be_visible()


def test_on_a_phone_a_form_opens_where_it_can_be_seen(page, match):
    page.set_viewport_size(PHONE)
    console = Console(page, match)
    for opener, heading in [("Add award", "New award"), ("Round 24", "Round 24 of 24")]:
        console.button(opener).scroll_into_view_if_needed()
        console.press(opener)
        expect(page.get_by_role("heading", name=heading)).to_be_in_viewport(ratio=1)
        expect(page.locator(".entry .primary")).to_be_in_viewport(ratio=1)


def test_points_out_of_range_are_refused_in_words(page, match):
    console = Console(page, match)
    console.press("Add award")
    refusal = page.get_by_text("Points are whole numbers from 0 to 99")
    for points, is_allowed in [("100", False), ("99", True), ("-1", False), ("1.5", False)]:
        page.get_by_label("Boston points").fill(points)
        expect(refusal).to_be_visible(visible=not is_allowed)
        expect(page.locator(".entry .primary")).to_be_enabled(enabled=is_allowed)


def test_the_method_follows_points_that_are_typed_unless_it_is_typed_too(page, match):
    match.round(1, 4, 0, method="ko")
    match.wait_for(home_score=4)
    console = Console(page, match)
    console.open_round(1)
    page.get_by_text("Other scores and settings").tap()
    page.get_by_label("Phoenix points").fill("1")
    console.press("Save")

    page.get_by_label("Method").fill("retirement")
    page.get_by_label("Phoenix points").fill("0")
    page.get_by_label("Boston points").fill("4")
    console.press("Save")
    view = match.wait_for(home_score=1, away_score=4)
    assert [row["method"] for row in view["timeline"]] == ["decision", "retirement"]
