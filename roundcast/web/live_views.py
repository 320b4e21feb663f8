"""Whichever match, bout or card is live, as if it were one view."""

import datetime
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from roundcast.models.core import paths
from roundcast.models.core.unit import View
from roundcast.models.projections import subject_at
from roundcast.web.catalogue import LIVE_BOUT, LIVE_CARD, LIVE_MATCH, LIVE_TAPE, TAPE
from roundcast.web.succession import Contender, Stage, Succession
from roundcast.web.tape import AskMatchup, TapeWatch
from roundcast.web.watching import Notify, Stop, Switch, Watch, watch_all

UNDER_WAY = ("live", "awaiting_decision")


def watch_live(watch: Watch, ask_matchup: AskMatchup, path: str, notify: Notify) -> Stop:
    """Make one of the views in `catalogue.RELAYED` out of others."""
    if subject_at(bout := path.removesuffix(f"/{TAPE}")):
        return TapeWatch(watch, ask_matchup, bout, notify).stop
    *scope, _live, kind = paths.split(path)
    stops, switch = ExitStack(), Switch(watch, notify)
    stops.callback(switch.stop)
    if scope[:1] == ["air"]:

        def follow(air: View | None) -> None:
            chosen = air["contest"] if air else None
            is_bout = chosen and chosen.startswith("cards/")
            shown = {"contest": chosen, "bout" if is_bout else "match": chosen}
            if chosen and is_bout:
                shown |= {"card": chosen.rsplit("/", 2)[0], "tape": f"{chosen}/{TAPE}"}
            switch.show(shown.get(kind) or f"live/{kind}")

        stops.callback(watch_all(watch, [paths.join(*scope)], follow))
        return stops.close
    if kind in ("card", "tape"):
        sources, choose = _choice(paths.join(*scope), kind)
        stops.callback(watch_all(watch, sources, lambda *views: switch.show(choose(*views))))
    else:
        sources, listed = _contenders(paths.join(*scope), kind)
        succession = Succession(switch.show, unlisted_is_over=kind == "match")
        stops.callback(succession.stop)
        stops.callback(watch_all(watch, sources, lambda *views: succession.update(listed(*views))))
    return stops.close


def _contenders(unit: str, kind: str) -> tuple[list[str], Callable[..., Iterator[Contender]]]:
    """The views that say what has begun, and how to read them. `unit` may be empty."""
    if kind == "match":
        return ["live"], partial(_matches, unit)
    if kind == "bout":
        return ([unit], _bouts) if unit else (["cards"], _cards)
    return [LIVE_MATCH, LIVE_BOUT], _contests


def _choice(unit: str, kind: str) -> tuple[list[str], Callable[..., str | None]]:
    """The views that settle which other to show, and how."""
    if kind == "card":
        # Each new `status` lets the choice follow the calendar.
        return ["cards", LIVE_BOUT, "status"], lambda cards, bout, _status: _tonight(cards, bout)
    if unit:
        return [unit, f"{unit}/{LIVE_BOUT}"], _next_tape
    return [LIVE_CARD], lambda card: card and f"{card['path']}/{LIVE_TAPE}"


def _stage(contest: View) -> Stage:
    return Stage.UNDER_WAY if contest["status"] in UNDER_WAY else Stage.OVER


def _matches(unit: str, live: View | None) -> Iterator[Contender]:
    for match in live["matches"] if live else []:
        if unit in ("", paths.join("seasons", match["season"])):
            yield Contender(match["path"], match["path"], Stage.UNDER_WAY)


def _bouts(card: View | None) -> Iterator[Contender]:
    for place, bout in enumerate(card["bouts"] if card else []):
        if bout["status"] in (*UNDER_WAY, "final"):
            yield Contender(bout["path"], bout["path"], _stage(bout), bout["date"], place)


def _cards(listing: View | None) -> Iterator[Contender]:
    for card in listing["cards"] if listing else []:
        if card["current"]:
            idle = Stage.OVER if card["status"] == "final" else Stage.BETWEEN_BOUTS
            stage = Stage.UNDER_WAY if card["current_status"] in UNDER_WAY else idle
            yield Contender(f"{card['path']}/{LIVE_BOUT}", card["current"], stage, card["date"])


def _contests(match: View | None, bout: View | None) -> Iterator[Contender]:
    # Before tonight in any time zone, as it may have been left unfinished long ago.
    undated = datetime.date.today() - datetime.timedelta(days=2)
    if match:
        path = paths.join("seasons", match["season"], "matches", match["match_id"])
        yield Contender(path, path, _stage(match), match["date"] or str(undated))
    if bout:
        yield Contender(bout["path"], bout["path"], _stage(bout), bout["date"])


def _tonight(listing: View | None, on_air: View | None) -> str | None:
    """The card on air, until the day of one that has yet to begin."""
    if on_air and on_air["status"] in UNDER_WAY:
        return paths.join("cards", on_air["card"])
    cards = [card for card in listing["cards"] if card["date"]] if listing else []
    shown = [card for card in cards if on_air and card["card"] == on_air["card"]]
    to_come = [card for card in cards if card["status"] == "scheduled"]
    if shown:
        # The venue's date may be a day off the server's.
        to_come = [card for card in to_come if _days_off(card) <= 1]
        to_come = [card for card in to_come if card["date"] >= shown[0]["date"]]
    nearest = min(shown + to_come, key=_remoteness, default=None)
    return nearest["path"] if nearest else None


def _days_off(card: View) -> int:
    return abs((datetime.date.fromisoformat(card["date"]) - datetime.date.today()).days)


def _remoteness(card: View) -> tuple[int, bool]:
    """A night that is not over may run past midnight."""
    return _days_off(card) - (card["status"] == "live"), card["status"] == "final"


def _next_tape(card: View | None, on_air: View | None) -> str | None:
    """Of the bout under way, else of the next in the running order, else of one passed over."""
    if on_air and on_air["status"] in (*UNDER_WAY, "scheduled"):
        return f"{on_air['path']}/{TAPE}"
    bouts = card["bouts"] if card else []
    places = {bout["path"]: place for place, bout in enumerate(bouts)}
    last = places.get(on_air["path"], 0) if on_air else 0
    for bout in bouts[last:] + bouts[:last]:
        if bout["status"] == "scheduled":
            return f"{bout['path']}/{TAPE}"
    return None
