"""A card as a feed writes it, and the console as its scorer works it."""

import json
import re
from types import SimpleNamespace

from playwright.sync_api import expect

from roundcast.models.core import paths
from tests.harness import wait_until
from tests.pages.ringside import Console

# As in `tests.cards.feed.cards`: a letter a card.
TILES = {"R": "10–8", "r": "10–9", "e": "10–10", "b": "9–10", "B": "8–10"}


class Bout:
    def __init__(self, serve, card, bout_id="1"):
        self.serve, self.card, self.bout_id = serve, card, bout_id
        self.path = paths.join("cards", card, "bouts", bout_id)
        self.on_card = SimpleNamespace(serve=serve, path=paths.join("cards", card))

    def publish(self, *events):
        """Events from `tests.cards.feed`, about this bout."""
        identity = {"card": self.card, "bout_id": self.bout_id}
        self.serve.publish(*(event | identity for event in events))
        return self

    def wait_for(self, **fields):
        return self.serve.wait_for(self.path, lambda view: fields.items() <= view.items())

    def facts(self):
        return json.loads(self.serve.request(f"/v1/facts/{self.path}")[1])["events"]

    def wait_for_entries(self, kind, fields, *expected):
        """Until the standing events of this type have just these values in these fields."""

        def entries():
            standing = (fact for fact in self.facts() if fact["type"] == kind)
            return sorted((tuple(map(fact.get, fields)) for fact in standing), key=str)

        wait_until(lambda: entries() == sorted(expected, key=str), explain=entries)

    def wait_for_cards(self, *expected):
        """Each is (round, judge, red, blue)."""
        fields = ("round", "judge", "red_points", "blue_points")
        self.wait_for_entries("round_scored", fields, *expected)


class CardConsole(Console):
    """Opens at a bout, or at anything else with a `serve` and a `path`."""

    def __init__(self, page, place):
        super().__init__(page, place)
        self.tally = page.get_by_role("region", name="Tally")
        self.totals = self.tally.locator("tfoot td")
        self.on_air = page.get_by_role("region", name="On air")
        self.warnings = page.get_by_role("region", name="Warnings")
        self.bouts = page.get_by_role("list", name="Running order").get_by_role("link")

    def tick(self, name, exact=False):
        self.page.get_by_role("radio", name=name, exact=exact).check()

    def fill(self, fields):
        for label, value in fields.items():
            control = self.page.get_by_label(re.compile(f"^{re.escape(label)}"))
            if control.evaluate("(control) => control.matches('select')"):
                control.select_option(str(value))
            else:
                control.fill(str(value))

    def confirm(self, answer):
        self.dialog.get_by_role("button", name=answer).press("Enter")
        expect(self.dialog).to_have_count(0)

    def new_card(self, name, pool, date, sport="MMA"):
        self.page.get_by_role("link", name="Cards and matches").press("Enter")
        form = self.page.get_by_role("form", name="New card")
        form.get_by_label("Card’s name").fill(name)
        form.get_by_label("Date").fill(date)
        form.get_by_label("Sport").select_option(sport)
        form.get_by_label("Pool").fill(pool)
        self.press("Build the card")
        expect(self.heading).to_have_text(name)

    def pick(self, corner, text, option=None):
        """Search for an athlete. Without `option`, take the best match, else a debutant."""
        picker = self.page.get_by_role("group", name=f"{corner} athlete")
        picker.get_by_role("textbox").fill(text)
        picker.get_by_role("button", name=option).first.press("Enter")

    def add_bout(self, red, blue, **fields):
        """`fields` go by their labels, as `Rounds=5`."""
        self.press("Add a bout")
        self.pick("Red", red)
        self.pick("Blue", blue)
        self.fill(fields)
        self.press("Add to the card")

    def open_bout(self, name):
        self.bouts.filter(has_text=name).press("Enter")

    def next_bout(self):
        self.page.get_by_role("link", name="Next bout").press("Enter")

    def give_cards(self, letters, unofficial=""):
        """A letter a judge."""
        rows = {f"Judge {judge}": letter for judge, letter in enumerate(letters, 1)}
        for row, letter in (rows | ({"Unofficial": unofficial} if unofficial else {})).items():
            tiles = self.page.get_by_role("radiogroup", name=row).locator("label")
            tiles.filter(has_text=TILES[letter]).get_by_role("radio").check()

    def score(self, *rounds, unofficial=""):
        for letters in rounds:
            self.give_cards(letters, unofficial)
            self.press("Save round")

    def correct(self, number, letters):
        self.press(re.compile(f"^Open round {number}$"))
        self.score(letters)

    def knockdown(self, by):
        self.press(f"{by} scores a knockdown")

    def deduct(self, name, foul=""):
        self.press(f"{name} loses a point")
        self.dialog.get_by_label("Foul").fill(foul)
        self.confirm("Deduct")

    def describe_ending(self, way, winner=None, time=None, detail=None):
        self.tick(way, exact=True)
        if winner:
            self.tick(f"{winner} wins", exact=True)
        self.fill({label: text for label, text in (("Time", time), ("Detail", detail)) if text})

    def stop(self, *ending, **more):
        self.press("Stoppage")
        self.describe_ending(*ending, **more)

    def announce(self, shown):
        """The decision, or the ending that has been described. It must be previewed as `shown`."""
        self.press(re.compile("Announce the decision|See what will air"))
        expect(self.dialog.locator(".headline")).to_have_text(shown)
        self.confirm("Announce")
        expect(self.heading).to_have_text("Announced")


class Lobby:
    path = ""

    def __init__(self, serve):
        self.serve = serve
