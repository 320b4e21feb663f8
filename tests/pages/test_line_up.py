"""Names are given once, before the match."""

from playwright.sync_api import expect

from tests.pages.ringside import Console, Match

FIELDS = ("round", "home_fighter", "away_fighter", "weight_class")
PASTED = """Round\tHome\tAway\tClass
1\tAna Núñez\tBo Kim, Jr.\tLightweight
Cy V Dale vs. Eli Ford (Welterweight)

R5: Heavyweight, Gus Hall, Ivo Jain
6 |  | Kai Lund | 135 lb
"""
# A datalist is drawn outside the page, where a test cannot click.
CHOOSE_FROM_LIST = """(input, value) => {
    input.value = value;
    input.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
}"""
READ = [
    (1, "Ana Núñez", "Bo Kim, Jr.", "Lightweight"),
    (2, "Cy V Dale", "Eli Ford", "Welterweight"),
    (5, "Gus Hall", "Ivo Jain", "Heavyweight"),
    (6, None, "Kai Lund", "135 lb"),
]


def wait_for_line_up(match, expected):
    def is_so(view):
        return [tuple(map(plan.get, FIELDS)) for plan in view["line_up"]] == expected

    match.serve.wait_for(match.path, is_so)


def test_a_pasted_line_up_goes_on_air_and_fills_in_each_round(page, match):
    console, text = Console(page, match), page.get_by_label("Rounds, a line each")
    console.press("Line-up")
    text.fill(PASTED + "25 Al v Jo\n2. Al v Jo\n9, Al, Jo, Mo, Flyweight")
    causes = [
        "Line 7: the match has no round 25",
        "Line 8: round 2 is given twice",
        "Line 9: it has more than two fighters",
    ]
    expect(page.locator(".note")).to_contain_text(causes)
    expect(console.button("Save")).to_be_disabled()
    text.fill(PASTED)
    console.press("Back")
    console.press("Line-up")
    console.press("Save 4 rounds")
    wait_for_line_up(match, READ)

    console.enter("Phoenix 1–0")
    page.get_by_label("Boston fighter").fill("A Substitute")
    console.enter("Boston 1–0")
    rows = match.wait_for(rounds_left=22)["timeline"]
    fought = [READ[0], (2, "Cy V Dale", "A Substitute", "Welterweight")]
    assert [tuple(map(row.get, FIELDS)) for row in rows] == fought

    console.press("Line-up")
    text.fill(text.input_value().replace("5 | Gus Hall | Ivo Jain | Heavyweight\n", ""))
    console.press("Save 1 round")
    wait_for_line_up(match, READ[3:])
    console.press("Undo")
    wait_for_line_up(match, READ[2:])


def test_a_feeds_line_up_fills_in_the_open_form_with_its_ids(page, match):
    console = Console(page, match)
    match.publish("round_planned", round=1, home_fighter="Ana", home_fighter_id="f1")
    expect(page.get_by_label("Phoenix fighter")).to_have_value("Ana")
    console.enter("Phoenix 1–0")
    assert match.wait_for(home_score=1)["timeline"][0]["home_fighter_id"] == "f1"


def test_the_week_venue_and_gender_outlast_corrections_and_the_search_completes_names(page, match):
    signed = {"home_fighter": f"Zoë {match.season}", "home_fighter_id": "f9", "away_fighter": "Bo"}
    Match(match.serve, match.season, "1").schedule("Reno", "Tulsa").round(1, 1, 0, **signed)
    match.publish("round_planned", round=2, home_fighter="Cy", gender="Open")
    match.serve.wait_until_idle()
    console = Console(page, match)
    console.press("Edit details")
    for label, value in {"Week": "0", "Time": "7:30 PM ET", "Venue": "The Armory"}.items():
        page.get_by_label(label).fill(value)
    console.press("Save details")
    console.press("Edit details")
    page.get_by_label("Rounds").fill("12")
    console.press("Save details")
    match.wait_for(rounds=12, week=0, time="7:30 PM ET", venue="The Armory")

    name = page.get_by_label("Phoenix fighter")
    name.fill(f"zoe {match.season}")
    expect(page.locator("#home-roster option").last).to_have_attribute(
        "value", signed["home_fighter"]
    )
    name.evaluate(CHOOSE_FROM_LIST, signed["home_fighter"])
    page.get_by_text("Other scores and settings").click()
    page.get_by_label("Gender").fill("Female")
    console.enter("Phoenix 1–0")
    console.open_round(1)
    console.enter("Boston 1–0")
    [row] = match.wait_for(away_score=1)["timeline"]
    assert (row["gender"], row["home_fighter_id"]) == ("Female", "f9")

    console.press("Line-up")
    text = page.get_by_label("Rounds, a line each")
    text.fill(text.input_value().replace("Cy", "Di") + "Al v Jo, Flyweight, M")
    console.press("Save 2 rounds")
    plans = match.serve.wait_for(match.path, lambda view: len(view["line_up"]) == 2)["line_up"]
    assert [(plan["home_fighter"], plan["gender"]) for plan in plans] == [
        ("Di", "Open"),
        ("Al", "M"),
    ]
