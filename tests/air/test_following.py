"""Which bout, card and tale of the tape is on air, for URLs that name none."""

import datetime

import orjson
import pytest

from roundcast.web import tape
from tests.air.gallery import LAST_WEEK, LIVE, Gallery, answers, bell, card_of, knockout, match_of
from tests.cards.feed import cards, ended, event, scheduled, scored, stats, voided


@pytest.fixture
def gallery():
    return Gallery()


async def test_each_bout_takes_the_air_as_it_begins_and_keeps_it_through_a_restart(gallery):
    gallery.send(*card_of("123"))
    assert gallery.on_air() is None
    night = [(bell("1"), "1"), (knockout("1"), "1"), (knockout("2"), "2"), (bell("3"), "3")]
    for sent, shown in night:
        gallery.send(sent)
        assert gallery.on_air() == gallery.on_air("live/bout") == f"night {shown}"
        gallery.restart()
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
        (match_of(1), "match 6"),
        (match_of(1, date=None), "match 6"),
    ],
)
async def test_importing_an_old_night_never_takes_the_air(gallery, tonight, shown):
    gallery.send(*tonight)
    for batch in ([*card_of("1", "old", "2019-01-01"), bell("1", "old")], [knockout("1", "old")]):
        gallery.send(*batch)
        assert gallery.on_air() == shown
    assert gallery.on_air() == shown


async def test_an_old_night_that_is_played_and_not_imported_follows_a_result(gallery):
    gallery.send(*card_of("1"), knockout("1"))
    gallery.send(*card_of("1", "old", "2019-01-01"), bell("1", "old"))
    assert gallery.on_air() == "night 1"
    gallery.send(stats(1, card="old"), after_s=300)
    gallery.send(stats(2, card="old"), after_s=300)
    assert gallery.on_air() == "old 1"


@pytest.mark.parametrize(
    "unfinished", [match_of(1, date=LAST_WEEK), [*card_of("1", "old", LAST_WEEK), bell("1", "old")]]
)
async def test_last_weeks_unfinished_contest_keeps_no_bout_off_the_air(gallery, unfinished):
    gallery.send(*unfinished)
    gallery.send(*card_of("1"), knockout("1"))
    for _ in range(2):
        assert gallery.on_air() == "night 1"
        gallery.restart()


async def test_a_result_sent_by_mistake_does_not_count_against_the_bout_when_it_is_fought(gallery):
    gallery.send(*card_of("12"), bell("1"))
    for sent in (knockout("2"), voided(knockout("2")), knockout("1")):
        gallery.send(sent)
    assert gallery.on_air() == "night 1"
    for sent in (bell("2"), knockout("2")):
        gallery.send(sent)
        assert gallery.on_air() == "night 2"


async def test_figures_that_come_after_a_result_do_not_bring_the_bout_back(gallery):
    gallery.send(*card_of("12"), knockout("1"))
    gallery.send(knockout("2"))
    gallery.send(stats(1))
    assert gallery.on_air() == "night 2"


async def test_closed_cards_never_move_the_air_even_once_they_are_shown(gallery):
    gallery.send(*card_of("1"), bell("1"), *card_of("1", "other"))
    gallery.send(*cards("r", "r", "r"), after_s=25 * 60)
    gallery.send(bell("1", "other"), after_s=6 * 60)
    assert gallery.on_air() == "other 1"
    gallery.send(ended())
    assert gallery.on_air() == "other 1"


async def test_open_cards_take_the_air_with_the_last_of_the_round(gallery):
    gallery.send(*card_of("1"), knockout("1"), scheduled(bout_id="2", scoring="open", pool=None))
    for judge, shown in [(1, "night 1"), (2, "night 1"), (3, "night 2")]:
        gallery.send(scored(1, judge, bout_id="2"))
        assert gallery.on_air() == shown


async def test_every_view_follows_the_choice_of_its_own_channel(gallery):
    gallery.send(*match_of(1), *card_of("12"), *card_of("1", "old", LAST_WEEK), bell("2"))
    gallery.send({"type": "contest_chosen", "path": "cards/old/bouts/1"})
    for path in ("live/contest", "live/bout", "live/tape", "air/main/live/contest"):
        assert gallery.on_air(path) == "old 1"
    assert gallery.view("live/card")["card"] == "old"
    assert gallery.on_air("live/match") == "match 6"
    assert gallery.on_air("air/b/live/bout") == gallery.on_air("cards/night/live/bout") == "night 2"

    gallery.send({"type": "contest_chosen", "channel": "b", "path": "cards/night/bouts/1"})
    gallery.send({"type": "contest_chosen", "path": None})
    assert (gallery.on_air("live/bout"), gallery.on_air("air/b/live/tape")) == (
        "night 2",
        "night 1",
    )


async def test_the_tape_has_what_the_schedule_says_of_a_newcomer(gallery):
    unknown = {"record": {"wins": 0, "losses": 0, "draws": 0}, "age": None, "reach_cm": None}
    gallery.matchup = {"red": unknown, "blue": unknown | {"reach_cm": 180}}
    given = {"name": "Ira Voss", "record": {"wins": 9, "losses": 1}, "born": "2000-03-08"}
    gallery.send(scheduled() | {"red": given})
    await answers()
    red = unknown | {"record": {"wins": 9, "losses": 1, "draws": 0}, "age": 25}
    assert gallery.view("live/tape")["matchup"] == gallery.matchup | {"red": red}


async def test_a_match_and_a_bout_of_one_night_take_turns(gallery):
    gallery.send(*card_of("12"), knockout("1"))
    gallery.send(*match_of(1))
    gallery.send(bell("2"))
    assert (gallery.on_air(), gallery.on_air("live/bout")) == ("match 6", "night 2")
    gallery.send(*match_of(2))
    assert gallery.view("live/contest")["winner"] == "home"
    assert gallery.on_air() == "match 6"
    gallery.send(stats(1, bout_id="2"))
    assert (gallery.on_air(), gallery.on_air("live/match")) == ("night 2", "match 6")


async def test_a_delay_holds_back_the_next_bout_and_its_tape(gallery):
    gallery.send(*card_of("12"), bell("1"))
    gallery.now = 60
    gallery.send(knockout("1"), bell("2"))
    then = {path: orjson.loads(gallery.histories[path].at(59).body) for path in LIVE}
    for bout in (then["live/contest"], then["live/tape"]["bout"], then["live/card"]["bouts"][0]):
        assert (bout["bout_id"], bout["status"]) == ("1", "live")


async def test_a_live_view_is_stale_only_if_its_own_card_is_set_aside(gallery):
    gallery.send(*card_of("1"), bell("1"))
    for aggregate, state in (("cards/other", "live"), ("cards/night", "behind")):
        aside = {"units": [{"path": aggregate}], "others": {"seasons": "live"}}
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
    await answers()
    assert (gallery.on_air("live/tape"), gallery.view("live/tape")["matchup"]) == ("night 1", None)
    gallery.matchup = {"red": {}, "blue": {}}
    await answers()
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
