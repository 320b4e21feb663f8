"""With the server gone, a scorer moves about and goes on."""

import re

from playwright.sync_api import expect

from tests.pages.card_console import CardConsole
from tests.pages.ringside import Console, Match

WRITES = "**/v1/events*"


def schedule(console, season, home, away, match_id=None):
    console.go_to("Cards and matches")
    console.page.locator("[name=season]").fill(season)
    typed = {"Home team": home, "Away team": away, "Rounds": "1", "Match id": match_id}
    for label, text in typed.items():
        if text:
            console.page.get_by_label(label).fill(text)
    console.press("Schedule and score")


def test_the_lobby_and_every_match_and_card_stay_in_reach(page, serve, match, bout):
    season = match.season
    first = Match(serve, season, "1").schedule("Reno", "Tulsa")
    serve.wait_for(f"seasons/{season}/matches", lambda view: len(view["matches"]) == 2)
    serve.wait_for("cards", lambda view: bout.card in [card["card"] for card in view["cards"]])
    console = CardConsole(page, bout)
    with page.expect_response(f"**/v1/facts/{first.path}"):
        console = Console(page, match)
    console.enter("Phoenix 1–0")
    console.wait_until_saved()

    serve.stop()
    try:
        expect(console.alert).to_contain_text("The server is unreachable")
        for name, result in [("Reno v Tulsa", "Tulsa 2–0"), ("Phoenix v Boston", "Boston 4–0")]:
            console.go_to("Cards and matches")
            page.locator("[name=season]").fill(season)
            console.go_to(name)
            console.enter(result)
        schedule(console, season, "Waco", "Yuma")
        console.enter("Yuma 1–0")
        new = Match(serve, season, page.url.rsplit("/", 1)[1])

        console.go_to("Cards and matches")
        expect(page.get_by_role("heading", name="Score a card")).to_be_visible()
        if page.get_by_label("Find a card").count():
            page.get_by_label("Find a card").fill(bout.card)
        console.go_to(bout.card)
        console.go_to("Ira Voss v Sam Ode")
        console.press("Start the bout")
    finally:
        serve.start()

    bout.wait_for(status="live")
    match.wait_for(home_score=1, away_score=4)
    first.wait_for(home="Reno", away_score=2)
    new.wait_for(home="Waco", winner="away")
    assert re.fullmatch("[0-9a-f]{12}", new.match_id)


def test_a_new_match_never_takes_the_place_of_another(page, serve, match):
    console = Console(page, match)
    page.route(WRITES, lambda route: route.abort())
    schedule(console, match.season, "Waco", "Yuma", "7")
    console.enter("Yuma 1–0")
    other = Match(serve, match.season, "7").schedule("Reno", "Tulsa")
    page.unroute(WRITES)

    expect(console.news).to_contain_text("Match 7 is another match, so Waco v Yuma is now match")
    Match(serve, match.season, page.url.rsplit("/", 1)[1]).wait_for(home="Waco", away_score=1)
    assert [fact["home"] for fact in other.facts()] == ["Reno"]
