"""The rules of delay and of following, on a clock that the test moves."""

import asyncio
from contextlib import aclosing

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundcast.web import relay, streaming
from roundcast.web.history import History, Version


class Studio:
    def __init__(self):
        self.now = 0
        self.watched = {}
        self.relay = relay.Relay(self._watch, ask_matchup=None, clock=lambda: self.now)

    def _watch(self, path, notify):
        assert path not in self.watched
        self.watched[path] = notify
        return lambda: self.watched.pop(path)

    def show(self, path, view):
        self.watched[path](orjson.dumps(view))

    def following(self, *paths):
        return self.relay.following(paths, lambda body: None)


@pytest.fixture
def studio():
    return Studio()


@given(st.sets(st.integers(0, 99)), st.integers(0, 3), st.integers(0, 99))
def test_a_thinned_history_may_be_late_but_is_never_early(times, thinnings, moment):
    history = History()
    for at in sorted(times):
        history.add(Version(at, b"%d" % at))
    for _ in range(thinnings):
        history.thin()
    shown = history.at(moment)
    assert shown is None or int(shown.body) <= moment
    assert history.latest == (Version(max(times), b"%d" % max(times)) if times else None)


def test_the_past_is_kept_within_its_budget(studio, monkeypatch):
    monkeypatch.setattr(relay, "HISTORY_BYTES", 1000)
    with studio.following("big", "small") as [big, small]:
        studio.show("small", 1)
        for studio.now in range(1, 200):
            studio.show("big", f"{studio.now:0100}")
            studio.show("small", 2)
            assert big.past_bytes + small.past_bytes <= 1000
        assert (small.at(0).body, int(orjson.loads(big.latest.body))) == (b"1", 199)


def test_the_longest_delay_is_kept_and_no_more(studio):
    with studio.following("match") as [history]:
        for studio.now in (0, 100, 200, 750):
            studio.show("match", studio.now)
        studio.relay.sweep()
        assert (history.at(50), history.at(750 - 600).body) == (None, b"100")


def test_readers_share_one_watch_which_outlasts_them_by_ten_minutes(studio):
    with studio.following("match"), studio.following("match"):
        pass
    for studio.now, watched in ((599, ["match"]), (601, [])):
        studio.relay.sweep()
        assert list(studio.watched) == watched


def test_a_crawler_leaves_few_watches_behind_and_drops_nobodys(studio):
    with studio.following("on air"):
        for number in range(1000):
            with studio.following(f"seasons/{number}/live/match", f"seasons/{number}/teams"):
                pass
        assert "on air" in studio.watched
        assert len(studio.watched) <= 3 + relay.MAX_IDLE_VIEWS


def test_the_state_is_that_of_the_moment_being_shown(studio):
    with studio.following("status"):
        for studio.now, state in ((10, "live"), (30, "rebuilding")):
            studio.show("status", {"state": state})
        states = [studio.relay.state(["status"], moment) for moment in (9, 12, 20, 31)]
    assert states == ["buffering", "live", "down", "rebuilding"]


def test_careers_that_are_behind_do_not_mark_a_match_as_stale(studio):
    match, ranking = "seasons/2026/matches/6", "mma/ufc/ranking"
    with studio.following("status", match, ranking):
        studio.show(match, {})
        studio.show(ranking, {})
        studio.show("status", {"state": "behind", "seasons": "live", "pools": "behind"})
        asked = ([match], [ranking], [match, ranking])
        states = [studio.relay.state(paths, studio.now) for paths in asked]
    assert states == ["live", "behind", "behind"]


async def test_a_stream_tells_of_a_new_status_at_once_and_not_at_its_next_heartbeat(
    studio, monkeypatch
):
    monkeypatch.setattr(streaming, "HEARTBEAT_SECONDS", 10_000)
    monkeypatch.setattr(relay, "SILENCE_SECONDS", 10_000)
    with studio.following("status", "rejects"):
        studio.show("status", {"state": "live"})
        studio.show("rejects", {})
        async with aclosing(streaming.updates(studio.relay, ["rejects"], delay=0)) as updates:
            assert [(await anext(updates)).body for _ in range(2)] == [b"{}", b"live"]
            waiting = asyncio.ensure_future(anext(updates))
            await asyncio.sleep(0)
            studio.show("status", {"state": "behind"})
            assert (await asyncio.wait_for(waiting, 30)).body == b"behind"
            assert studio.relay.state_stands_until(1) == relay.SILENCE_SECONDS
