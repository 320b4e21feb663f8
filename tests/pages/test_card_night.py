"""A card in the console: built, scored and announced."""

from playwright.sync_api import expect

from roundcast.models.core.fields import id_from_name
from tests.cards.feed import cards, event, scheduled, stats
from tests.pages import fight_night
from tests.pages.card_console import Bout, CardConsole, Lobby


def totals(view):
    return [(total["judge"], total["red"], total["blue"]) for total in view["totals"]]


def wait_for_deduction(bout):
    return bout.serve.wait_for(bout.path, lambda view: view["deductions"])


def test_an_eight_bout_card_goes_from_the_console_into_the_careers(page, serve, namespace):
    console = CardConsole(page, Lobby(serve))
    fight_night.build(console, namespace, pool=namespace)
    assert len(list(fight_night.run(console))) == 8
    console.wait_until_saved()

    night = serve.wait_for(f"cards/{namespace}", lambda card: card["status"] == "final")
    fields = ("result", "method", "decision", "technical", "round", "time_seconds")
    assert [tuple(map(bout.get, fields)) for bout in night["bouts"]] == [
        ("red", "decision", "split", False, 3, None),
        ("blue", "ko", None, False, 1, 94),
        ("draw", "decision", "unanimous", False, 3, None),
        ("blue", "decision", "unanimous", True, 3, 130),
        ("red", "submission", None, False, 2, 245),
        ("blue", "decision", "split", False, 3, None),
        ("red", "dq", None, False, 2, 48),
        ("red", "decision", "majority", False, 5, None),
    ]
    views = [serve.view(bout["path"]) for bout in night["bouts"]]
    split, knockout, draw, technical, *_, title = views
    assert [view["warnings"] for view in views] == [[]] * 8
    assert totals(split) == [(0, 30, 27), (1, 29, 28), (2, 28, 29), (3, 29, 28)]
    assert knockout["timeline"][0]["blue_stats"] == {"knockdowns": 1}
    assert totals(draw) == [(1, 28, 28), (2, 28, 28), (3, 28, 28)]
    assert totals(technical) == [(1, 28, 29), (2, 28, 29), (3, 27, 30)]
    assert totals(title) == [(1, 49, 45), (2, 48, 46), (3, 47, 47)]

    records = {"red": [(1, 0, 0), (0, 1, 0)], "blue": [(0, 1, 0), (1, 0, 0)]}
    for (*names, _), view in zip(fight_night.BOUTS, views, strict=True):
        for name, record in zip(names, records.get(view["result"], [(0, 0, 1)] * 2), strict=True):
            wanted = dict(zip(("wins", "losses", "draws"), record, strict=True)).items()
            serve.wait_for(
                f"mma/{namespace}/athletes/{id_from_name(name)}",
                lambda career, wanted=wanted: wanted <= career["record"].items(),
            )
    champion = serve.view(f"mma/{namespace}/athletes/eva-novak")
    assert champion["titles"]["championship_wins"] == 1


def test_a_card_is_built_from_the_pool_with_its_odds_and_put_in_order(page, serve, namespace):
    past = {"type": "bout_completed", "sport": "mma", "pool": namespace, "result": "red"}
    corners = {"red": {"name": "Ana Núñez", "id": "f1"}, "blue": {"name": "Bo Lind"}}
    serve.publish(past | corners | {"bout_id": "old", "date": "2025-01-01", "method": "ko"})
    serve.wait_for(f"mma/{namespace}/athletes/f1")
    forecast = serve.view(f"mma/{namespace}/matchups/f1/bo-lind?date=2026-03-07")
    assert forecast["red_win_probability"] > 0.5
    name = f"{namespace} <b>/1"
    console = CardConsole(page, Lobby(serve))
    console.new_card(name, namespace, "2026-03-07")

    console.add_bout("ana", "lind")

    console.press("Add a bout")
    console.pick("Red", "Bo Lind", "Someone else named")
    expect(page.get_by_text("A debutant: another person")).to_be_visible()
    console.pick("Blue", "Cy Dale")
    console.tick("Market odds")
    console.fill({"Red’s price": "-150", "Blue’s price": "2.25"})
    expect(page.get_by_text("margin of 4.4%")).to_be_visible()
    console.press("Add to the card")

    page.route("**/matchups/**", lambda route: route.abort())
    console.press("Add a bout")
    console.pick("Red", "Di Roe")
    console.pick("Blue", "Di Roe")
    expect(console.button("Choose two different athletes")).to_be_disabled()
    console.pick("Blue", "Ed Poe")
    expect(page.get_by_text("No forecast: the server is unreachable")).to_be_visible()
    console.press("Add to the card")

    console.press("Move earlier: Di Roe")
    console.press("Move earlier: Di Roe")
    console.press("Undo")
    console.press("Edit Ana Núñez")
    console.fill({"Rounds": 5, "Judges": 5})
    console.press("Save details")
    console.press("Cancel Bo Lind")
    console.confirm("Cancel bout")

    path = Bout(serve, name).path.removesuffix("/bouts/1")
    rematch, unknown, market = serve.wait_for(
        path, lambda card: card["bouts"][-1]["status"] == "cancelled"
    )["bouts"]
    assert (rematch["red"]["id"], rematch["blue"]["id"], rematch["rounds"]) == ("f1", "bo-lind", 5)
    assert rematch["opening_red_wp"] == forecast["red_win_probability"]
    assert (unknown["red"]["id"], unknown["opening_red_wp"]) == ("di-roe", 0.5)
    assert market["red"]["id"] != "bo-lind"
    # −150 is 3 in 5, and 2.25 is 4 in 9. Without the margin that is 27 to 20.
    assert round(market["opening_red_wp"], 9) == round(27 / 47, 9)
    expect(console.news).not_to_contain_text("elsewhere")


def test_closed_cards_stay_in_the_console_and_only_the_bell_airs(page, bout):
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.give_cards("Rre")
    expect(page.get_by_text("The judges’ cards stay secret. On air: the bell.")).to_be_visible()
    console.press("Save round 1 and end it")

    assert bout.wait_for(round=2)["totals"] == []
    expect(console.tally.locator("tbody .secret")).to_contain_text(["10–8", "10–9", "10–10"])
    expect(console.on_air).to_contain_text("No cards")

    page.get_by_text("Other scores").click()
    console.fill({"Judge 1: Red points": 9, "Judge 1: Blue points": 9})
    console.press("Save round 2")
    expect(console.warnings).to_contain_text("Secret Judge 1 has round 2 at 9–9")
    expect(console.warnings).to_contain_text("Secret Judge 2 has no card for round 2")
    assert bout.wait_for(round=3)["warnings"] == []


def test_no_single_key_changes_what_is_on_air(page, bout):
    writes = []
    console = CardConsole(page, bout)
    console.type("n", "Enter", "r", "8", "r", "b", "Enter")
    bout.wait_for_cards((1, 1, 10, 8), (1, 2, 10, 9), (1, 3, 9, 10))
    console.button("Bell: end round 2").tap()
    bout.wait_for(round=3)
    console.wait_until_saved()

    page.on("request", lambda request: request.method == "POST" and writes.append(request))
    console.type("Enter", "Space", "r", "Enter", *"abcdefghijklmnopqrstuvwxyz0123456789[]")
    console.type("Escape", "]", "Escape", "[", "Escape", "Escape", "Shift+B", "Enter")
    bout.wait_for_entries("round_scored", ["round"], *[(1,), (2,)] * 3)
    assert len(writes) == 1


def test_a_knockdown_waits_for_the_bell_and_never_overwrites_a_feed(page, bout):
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.knockdown("Ira Voss")
    console.knockdown("Ira Voss")
    console.press("Undo")
    console.deduct("Sam Ode")
    view = wait_for_deduction(bout)
    assert (view["round"], view["timeline"]) == (1, [])
    page.reload()
    console.press("Bell: end round 1")
    assert bout.wait_for(round=2)["timeline"][0]["red_stats"] == {"knockdowns": 1}

    # The feed counts no knockdowns in round 2, and gets in first while the bell is on its way.
    console.knockdown("Sam Ode")
    page.route("**/v1/events*", lambda route: route.abort())
    console.press("Bell: end round 2")
    punches = {"strikes_landed": 12}
    bout.publish(event("round_stats", round=2, red=punches, blue=punches)).wait_for(round=3)
    page.unroute("**/v1/events*")
    console.wait_until_saved()

    # In round 3 it counts them, and differs.
    console.knockdown("Sam Ode")
    bout.publish(stats(3))
    expect(console.warnings).to_contain_text("Their knockdowns stand")
    console.score("rrr")
    console.wait_until_saved()
    rows = bout.wait_for(status="awaiting_decision")["timeline"]
    assert rows[1]["blue_stats"] == punches | {"knockdowns": 1}
    assert rows[2]["blue_stats"] == stats(3)["blue"]


def test_anything_is_corrected_or_taken_back_afterwards(page, bout):
    bout.publish(scheduled(pool=None, judges=1, revision=2), *cards("r"))
    bout.wait_for(judges=1)
    console = CardConsole(page, bout)
    console.press("Start the bout")
    console.press("Bell: end round 1")
    console.knockdown("Ira Voss")
    console.stop("KO/TKO", "Ira Voss", time="5:01")
    expect(console.button("A round lasts 5:00")).to_be_disabled()
    console.fill({"Time": "0:09"})
    console.announce("Ira Voss wins · KO/TKO, round 2, 0:09")
    console.press("Correct the result")
    console.describe_ending("No contest")
    console.announce("No contest, round 2, 0:09")
    bout.wait_for(result="no_contest", method=None)

    # The knockdown went with the result, and must not stay behind to end the round.
    console.press("Take back the result")
    console.confirm("Take back")
    bout.wait_for(status="live", round=2, totals=[])
    expect(console.tally).to_contain_text("1 knockdown by Ira Voss, not on air yet")

    console.press("Open round 1")
    page.get_by_text("Other scores").click()
    console.press("Correct knockdowns and deductions")
    blue = console.dialog.get_by_role("group", name="Sam Ode")
    blue.get_by_label("Knockdowns").fill("2")
    blue.get_by_label("Points lost").fill("1")
    console.confirm("Save")
    row = wait_for_deduction(bout)["timeline"][0]
    assert (row["blue_deducted"], row["blue_stats"]) == (1, {"knockdowns": 2})

    page.get_by_text("Everything entered").click()
    console.press("Take back Round 1: judge 1")
    console.confirm("Take back")
    bout.wait_for_cards()
