"""What each of the operator's buttons does to a channel: the events that it leads to."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import cast

from aiohttp import web

from roundcast.errors import NotFound
from roundcast.models.air import (
    ChannelView,
    Clock,
    Graphic,
    Lengths,
    lengths_for,
    reset,
    started,
    stopped,
)
from roundcast.models.core import paths
from roundcast.models.core.aggregate import View
from roundcast.models.core.event import Event
from roundcast.models.events import (
    CONTEST_FORMS,
    ClockSet,
    ContestChosen,
    GraphicOut,
    GraphicTaken,
    Phase,
)
from roundcast.web.catalogue import LIVE_CARD, LIVE_CONTEST
from roundcast.web.options import check_contest
from roundcast.web.overlays import overlap

ReadView = Callable[[str], Awaitable[View | None]]


def now_ms() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True)
class Press:
    channel: str
    graphic: str
    """Empty, unless the route names one."""
    options: Mapping[str, str]
    read: ReadView

    async def contest(self, air: ChannelView) -> list[Event]:
        path = paths.normalise(self.options["path"]) if "path" in self.options else None
        if path is not None:
            if not paths.pattern(*CONTEST_FORMS).fullmatch(path):
                forms = " or ".join(map(paths.spell_out, CONTEST_FORMS))
                raise web.HTTPBadRequest(text=f"path must be {forms}, not {path[:80]!r}")
            if await self.read(path) is None:
                raise NotFound(f"no match or bout at {path}: schedule it first")
        return [] if path == air["contest"] else [ContestChosen(channel=self.channel, path=path)]

    async def next(self, air: ChannelView) -> list[Event]:
        on_air = await self._on_air(air)
        card = await self._card_of(on_air, is_chosen=air["contest"] is not None)
        ids = [bout["bout_id"] for bout in card["bouts"]]
        current = on_air["bout_id"] if on_air and on_air.get("card") == card["card"] else None
        after = self.options.get("after", current)
        if after is not None and after not in ids:
            raise NotFound(f"card {card['card']!r} has no bout {after!r}")
        if current not in (None, after):
            return []
        for bout in card["bouts"][0 if after is None else ids.index(after) + 1 :]:
            if bout["status"] not in ("cancelled", "waiting"):
                return [ContestChosen(channel=self.channel, path=bout["path"])]
        raise web.HTTPConflict(text=f"card {card['card']!r} has no more bouts")

    async def take(self, air: ChannelView) -> list[Event]:
        check_contest(self.options)
        if "season" in self.options and "card" in self.options:
            raise web.HTTPBadRequest(text="give a season or a card, not both")
        taken: Graphic = {"name": self.graphic, "options": dict(self.options)}
        others = [one for one in air["graphics"] if one["name"] != self.graphic]
        # Out first, so that no view has both.
        events = [self._out(one) for one in others if _covers(taken, one)]
        if taken not in air["graphics"]:
            events.append(
                GraphicTaken(channel=self.channel, graphic=self.graphic, options=taken["options"])
            )
        return events

    async def out(self, air: ChannelView) -> list[Event]:
        return [self._out(one) for one in air["graphics"] if one["name"] == self.graphic]

    async def clear(self, air: ChannelView) -> list[Event]:
        return [self._out(one) for one in air["graphics"]]

    async def start_clock(self, air: ChannelView) -> list[Event]:
        lengths = await self._lengths(air)
        return self._set(air, started(air["clock"], now_ms(), lengths, self._phase))

    async def stop_clock(self, air: ChannelView) -> list[Event]:
        return self._set(air, stopped(air["clock"], now_ms())) if air["clock"] else []

    async def reset_clock(self, air: ChannelView) -> list[Event]:
        lengths = await self._lengths(air)
        left = float(self.options["seconds"]) if "seconds" in self.options else None
        return self._set(air, reset(air["clock"], now_ms(), lengths, self._phase, left))

    @property
    def _phase(self) -> Phase | None:
        return cast(Phase | None, self.options.get("phase"))

    async def _lengths(self, air: ChannelView) -> Lengths:
        shown = await self._on_air(air)
        usual = lengths_for(
            air["clock"], _path_of(shown) if shown else None, (shown or {}).get("round_seconds")
        )
        return usual._replace(
            round_seconds=int(self.options.get("round_seconds", usual.round_seconds)),
            rest_seconds=int(self.options.get("rest_seconds", usual.rest_seconds)),
        )

    async def _card_of(self, on_air: View | None, is_chosen: bool) -> View:
        """With no bout chosen it is tonight's card, unless a match has the air."""
        card = None
        if on_air and is_chosen and "card" in on_air:
            card = await self.read(paths.join("cards", on_air["card"]))
        elif not is_chosen and not (on_air and "season" in on_air and on_air["status"] == "live"):
            card = await self.read(self._live(LIVE_CARD))
        if card is None:
            raise web.HTTPConflict(text="no card is on air: choose a bout with contest?path=")
        return card

    async def _on_air(self, air: ChannelView) -> View | None:
        return await self.read(air["contest"] or self._live(LIVE_CONTEST))

    def _live(self, view: str) -> str:
        return f"{paths.join('air', self.channel)}/{view}"

    def _out(self, graphic: Graphic) -> Event:
        return GraphicOut(channel=self.channel, graphic=graphic["name"])

    def _set(self, air: ChannelView, reading: Clock) -> list[Event]:
        return [] if reading == air["clock"] else [ClockSet(channel=self.channel, **reading)]


def _path_of(contest: View) -> str:
    if "card" in contest:
        return str(contest["path"])
    return paths.join("seasons", contest["season"], "matches", contest["match_id"])


def _covers(taken: Graphic, other: Graphic) -> bool:
    try:
        return overlap(taken, other)
    except (KeyError, ValueError):  # It came as an event, with a name or an option that is wrong.
        return True
