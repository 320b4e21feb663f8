"""Which match, bout, card and tale of the tape is on air, for URLs that name none."""

import asyncio
import datetime
from contextlib import ExitStack

import orjson
import pytest

from roundcast.errors import Unavailable
from roundcast.web import succession, tape
from roundcast.web.relay import Relay
from tests.cards.feed import ended, event, scheduled, views_of, voided

LIVE = ("live/contest", "live/bout", "live/match", "live/card", "live/tape")
TONIGHT, LAST_WEEK = "2026-03-07", "2026-02-28"


class Gallery:
    """A relay over the views that the events so far fold into."""

    def __init__(self):
        self.now = 0
        self.events = []
        self.views = {"status": {"state": "live", "seasons": "live"}}
        self.matchup = {"red": {}, "blue": {}}
        self._following = ExitStack()
        self.restart()

    def restart(self):
        self._following.close()
        self._watched = {}
        self.relay = Relay(self._watch, self._ask, clock=lambda: self.now)
        following = self.relay.following([*LIVE, "status"], lambda body: None)
        self.histories = dict(zip(LIVE, self._following.enter_context(following), strict=False))

    def send(self, *events):
        self.events += events
        self.views |= dict.fromkeys(set(self.views) - {"status"}) | views_of(*self.events)
        # As in the store, a contest's own view comes before the listings.
        for path in sorted(self._watched, key=lambda path: -path.count("/")):
            self.tell(path)

    def tell(self, path):
        self._watched[path](orjson.dumps(self.views.get(path)))

    def view(self, path):
        return orjson.loads(self.histories[path].latest.body)

    def on_air(self, path="live/contest"):
        view = self.view(path)
        view = view and view.get("bout", view)
        return view and (f"{view['card']} {view['bout_id']}" if "card" in view else "the match")

    def _watch(self, path, notify):
        self._watched[path] = notify
        self.tell(path)
        return lambda: self._watched.pop(path)

    async def _ask(self, question):
        if self.matchup is None:
            raise Unavailable("the pool is being remade")
        return self.matchup


@pytest.fixture
def gallery(monkeypatch):
    monkeypatch.setattr(succession, "RESULT_SECONDS", 0)
    return Gallery()


async def handovers():
    """Let the timers that are due run."""
    for _ in range(5):
        await asyncio.sleep(0)


def card_of(bouts, card="night", date=TONIGHT, pool=None):
    return [scheduled(card=card, bout_id=bout, date=date, pool=pool) for bout in bouts]


def bell(bout, card="night"):
    return event("bout_started", card, bout)


def knockout(bout, card="night"):
    return ended("red", "ko", round=1, card=card, bout_id=bout)


def match_of(*rounds, date=TONIGHT):
    """Scheduled for two rounds."""
    ids = {"season": "2026", "match_id": "6"}
    schedule = {"type": "match_scheduled", "home": "A", "away": "B", "rounds": 2, "date": date}
    result = {"type": "round_result", "home_points": 1, "away_points": 0}
    return [schedule | ids, *(result | ids | {"round": number} for number in rounds)]


async def test_each_bout_takes_the_air_as_it_begins_and_keeps_it_through_a_restart(gallery):
    gallery.send(*card_of("123"))
    assert gallery.on_air() is None
    night = [(bell("1"), "1"), (knockout("1"), "1"), (knockout("2"), "2"), (bell("3"), "3")]
    for sent, shown in night:
        gallery.send(sent)
        assert gallery.on_air() == gallery.on_air("live/bout") == f"night {shown}"
        gallery.restart()
        await handovers()
        assert gallery.on_air() == f"night {shown}"
    assert gallery.on_air("live/match") is None


async def test_a_bout_fought_out_of_order_keeps_its_result_up(gallery):
    gallery.send(*card_of("123"), knockout("3"))
    for sent, shown in [(bell("1"), "1"), (knockout("1"), "1"), (knockout("2"), "2")]:
        gallery.send(sent)
        assert gallery.on_air() == f"night {shown}"


async def test_a_result_that_was_never_sent_holds_up_no_later_bout(gallery):
    gallery.send(*card_of("12"), bell("1"))
    gallery.send(knockout("2"))
    await handovers()
    assert gallery.on_air() == "night 2"


async def test_a_late_result_does_not_interrupt_the_bout_under_way(gallery):
    gallery.send(*card_of("12"), bell("2"))
    gallery.send(knockout("1"))
    assert gallery.on_air() == "night 2"


@pytest.mark.parametrize("older", ["night", "last-week"])
async def test_correcting_an_older_bout_never_takes_the_air(gallery, older):
    gallery.send(*card_of("12"), *card_of("12", "last-week", LAST_WEEK))
    for card in ("last-week", "night"):
        gallery.send(bell("1", card), knockout("1", card), knockout("2", card))
    gallery.restart()
    for correction in (voided(knockout("1", older)), ended("blue", card=older)):
        gallery.send(correction)
        await handovers()
        assert gallery.on_air() == "night 2"


async def test_a_bout_that_is_taken_back_gives_up_the_air_until_it_begins_again(gallery):
    gallery.send(*card_of("12"), knockout("1"))
    for sent, shown in [(knockout("2"), "2"), (voided(knockout("2")), "1"), (knockout("2"), "2")]:
        gallery.send(sent)
        assert gallery.on_air() == f"night {shown}"
    gallery.send(event("bout_cancelled", bout_id="2"))
    assert gallery.on_air() == "night 1"


@pytest.mark.parametrize(
    ("tonight", "shown"),
    [
        ([*card_of("12"), knockout("1")], "night 1"),
        ([*card_of("1"), knockout("1")], "night 1"),
        (match_of(1), "the match"),
        (match_of(1, date=None), "the match"),
    ],
)
async def test_importing_an_old_night_never_takes_the_air(gallery, tonight, shown):
    gallery.send(*tonight)
    for batch in ([*card_of("1", "old", "2019-01-01"), bell("1", "old")], [knockout("1", "old")]):
        gallery.send(*batch)
        assert gallery.on_air() == shown
    await handovers()
    assert gallery.on_air() == shown


async def test_an_old_night_that_goes_on_being_played_follows_a_card_that_is_over(gallery):
    gallery.send(*card_of("12"), knockout("1"))
    gallery.send(*card_of("12", "old", "2019-01-01"), knockout("1", "old"))
    await handovers()
    assert gallery.on_air() == "night 1"
    gallery.send(knockout("2"))
    await handovers()
    assert gallery.on_air() == "old 1"


@pytest.mark.parametrize(
    "unfinished", [match_of(1, date=LAST_WEEK), [*card_of("1", "old", LAST_WEEK), bell("1", "old")]]
)
async def test_last_weeks_unfinished_contest_keeps_no_bout_off_the_air(gallery, unfinished):
    gallery.send(*unfinished)
    gallery.send(*card_of("1"), knockout("1"))
    for _ in range(2):
        await handovers()
        assert gallery.on_air() == "night 1"
        gallery.restart()


async def test_an_unfinished_match_with_no_date_keeps_no_bout_of_today_off_the_air(gallery):
    gallery.send(*match_of(1, date=None))
    gallery.send(*card_of("1", date=str(datetime.date.today())), bell("1"))
    for _ in range(2):
        assert gallery.on_air() == "night 1"
        gallery.restart()


async def test_the_tape_has_what_the_schedule_says_of_a_newcomer(gallery):
    unknown = {"record": {"wins": 0, "losses": 0, "draws": 0}, "age": None, "reach_cm": None}
    gallery.matchup = {"red": unknown, "blue": unknown | {"reach_cm": 180}}
    given = {"name": "Ira Voss", "record": {"wins": 9, "losses": 1}, "born": "2000-03-08"}
    gallery.send(scheduled() | {"red": given})
    await handovers()
    red = unknown | {"record": {"wins": 9, "losses": 1, "draws": 0}, "age": 25}
    assert gallery.view("live/tape")["matchup"] == gallery.matchup | {"red": red}


async def test_a_match_and_a_bout_of_one_night_take_turns(gallery):
    gallery.send(*card_of("12"), knockout("1"))
    gallery.send(*match_of(1))
    gallery.send(bell("2"))
    await handovers()
    assert (gallery.on_air(), gallery.on_air("live/bout")) == ("the match", "night 2")
    gallery.send(*match_of(2))
    assert gallery.view("live/contest")["winner"] == "home"
    await handovers()
    assert (gallery.on_air(), gallery.on_air("live/match")) == ("night 2", "the match")


async def test_a_delay_holds_back_the_next_bout_and_its_tape(gallery):
    gallery.send(*card_of("12"), bell("1"))
    gallery.now = 60
    gallery.send(knockout("1"), bell("2"))
    then = {path: orjson.loads(gallery.histories[path].at(59).body) for path in LIVE}
    for bout in (then["live/contest"], then["live/tape"]["bout"], then["live/card"]["bouts"][0]):
        assert (bout["bout_id"], bout["status"]) == ("1", "live")


async def test_a_live_view_is_stale_only_if_its_own_card_is_set_aside(gallery):
    gallery.send(*card_of("1"), bell("1"))
    for unit, state in (("cards/other", "live"), ("cards/night", "behind")):
        aside = {"units": [{"path": unit}], "others": {"seasons": "live"}}
        gallery.views["status"] = {"seasons": "behind", "set_aside": aside}
        gallery.tell("status")
        for path in set(LIVE) - {"live/match"}:
            assert gallery.relay.state([path], gallery.now) == state


async def test_the_tape_is_of_the_bout_under_way_else_of_the_next(gallery):
    gallery.send(*card_of("1234"), event("bout_cancelled", bout_id="3"))
    assert gallery.on_air("live/tape") == "night 1"
    for sent, shown in [(bell("2"), "2"), (knockout("2"), "4"), (knockout("4"), "1")]:
        gallery.send(sent)
        assert gallery.on_air("live/tape") == f"night {shown}"
    gallery.send(knockout("1"))
    assert gallery.view("live/tape") is None


async def test_a_tape_goes_without_its_matchup_only_until_that_can_be_read(gallery, monkeypatch):
    monkeypatch.setattr(tape, "RETRY_SECONDS", 0)
    gallery.matchup = None
    gallery.send(*card_of("1", pool="pro"))
    await handovers()
    assert (gallery.on_air("live/tape"), gallery.view("live/tape")["matchup"]) == ("night 1", None)
    gallery.matchup = {"red": {}, "blue": {}}
    await handovers()
    assert gallery.view("live/tape")["matchup"] == gallery.matchup


async def test_the_running_order_turns_to_a_new_card_on_its_day_and_not_before(gallery):
    def in_days(days):
        return (datetime.date.today() + datetime.timedelta(days)).isoformat()

    gallery.send(*card_of("1", "last", in_days(-7)), knockout("1", "last"))
    gallery.send(*card_of("1", "next", in_days(5)))
    assert gallery.view("live/card")["card"] == "last"
    for sent in (card_of("1", date=in_days(0)), [knockout("1")]):
        gallery.send(*sent)
        assert gallery.view("live/card")["card"] == "night"
