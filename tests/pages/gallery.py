"""The control page as an operator works it."""

from playwright.sync_api import expect

# What Safari 15 lacks, and a page would be likeliest to use.
AS_IN_SAFARI_15 = """
    delete AbortSignal.timeout; delete AbortSignal.any; delete Object.groupBy; delete Map.groupBy;
    delete Array.prototype.toSorted; delete Array.prototype.toReversed;
    delete Promise.withResolvers;
"""


class Control:
    def __init__(self, page, serve, channel=None):
        self.page, self.serve, self.channel = page, serve, channel or "main"
        self.failure = page.locator("#failure")
        self.alert = page.locator("#alerts")
        self.now = page.locator(".now")
        self.preview = page.frame_locator("[title=Preview]")
        self.programme = page.frame_locator("[title=Programme]")
        page.add_init_script(AS_IN_SAFARI_15)
        page.goto(f"{serve.url}/control{f'?channel={channel}' if channel else ''}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """From the keyboard, where pressing twice in quick succession is not a double tap."""
        expect(self.button(name)).to_be_enabled()
        self.button(name).press("Enter")
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def tile(self, title):
        return self.page.get_by_role("group", name=title, exact=True)

    def cue(self, title):
        self.tile(title).locator(".cue").tap()

    def list(self, card_or_season):
        self.page.get_by_label("Card or season").select_option(card_or_season)

    def deck(self, route):
        """A press on a Stream Deck."""
        status, body = self.serve.request(f"/v1/air/{self.channel}/{route}", b"{}")
        assert status == 202, body


def expect_graphics(screen, *names):
    expect(screen.locator("[data-graphic]")).to_have_count(len(names))
    for name in names:
        expect(screen.locator(f"[data-graphic={name}] .graphic")).to_be_visible()
