"""Finds what a feed's options ask for. static/overlays/lists.js does the same for the overlays."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson
from aiohttp import web

from roundcast.errors import Unavailable
from roundcast.models.careers import CONTENDERS, OVERALL
from roundcast.models.core import paths
from roundcast.models.core.aggregate import View
from roundcast.models.core.names import plain
from roundcast.models.matches import ALL, filter_at
from roundcast.models.questions import SearchQuestion
from roundcast.naming import Found, choice_meant, fitting, meant, told_apart, with_debutants
from roundcast.service import Service
from roundcast.web.bout_rows import as_match
from roundcast.web.catalogue import LIVE_CONTEST, LIVE_MATCH, TAPE
from roundcast.web.relay import Relay

FILTERS = ("gender", "weight_class", "phase")
_CORNERS = {"home": "red", "away": "blue"}


@dataclass
class Reading:
    """One poll of a feed. Whatever can reach its rows is read as it was `delay` seconds ago."""

    service: Service
    relay: Relay
    options: Mapping[str, str]
    delay: float
    is_stale: bool = False

    async def match(self) -> View | None:
        season, match, card = map(self.options.get, ("season", "match", "card"))
        if season and card:
            raise web.HTTPBadRequest(text="give a season or a card, not both")
        if season:
            aggregate = paths.join("seasons", season)
            path = (
                f"{aggregate}/matches/{paths.encode(match)}"
                if match
                else f"{aggregate}/{LIVE_MATCH}"
            )
        else:
            path = self._on_card("bout") if card else LIVE_CONTEST
        view = await self._read(path)
        return as_match(view) if view and "bout_id" in view else view

    async def bout(self) -> View | None:
        return await self._read(self._on_card("bout"))

    async def tape(self) -> View | None:
        return await self._read(self._on_card("tape"))

    async def card(self) -> View | None:
        return await self._read(self._on_card("card"))

    async def matches(self) -> View | None:
        view, stage = await self._read(f"{await self._season()}/matches"), self._stage()
        return view and {"matches": [m for m in view["matches"] if stage in (ALL, m["stage"])]}

    async def standings(self) -> View | None:
        stage = self._stage(usual="regular")
        name = "teams" if stage == ALL else f"standings/{stage}"
        return await self._read(f"{await self._season()}/{name}")

    async def leaderboard(self) -> View | None:
        season, keys = await self._season(), [self._stage()]
        for name in FILTERS:
            keys.append(await self._key(name, f"{season}/fighters", "choices", name))
        filters = filter_at(f"{season}/leaderboards/{paths.join(*keys)}")
        path = filters.path if filters and filters.keys else f"{season}/fighters"
        view = await self._read(path)
        return view and {**view, "by": self.options.get("by")}

    async def fighter(self) -> View | None:
        board = await self._read(f"{await self._season()}/fighters")
        rows = board["fighters"] if board else []
        found = self._fighters_meant(rows, await self.match())
        if len(found) > 1:
            return _undecided(found)
        aliases = board["aliases"] if board else {}
        ids = [aliases.get(one["id"], one["id"]) for one in found]
        row = next((row for row in rows if row["id"] in ids), None)
        if row is None:
            return None
        qualified = [row["id"] for row in rows if row["qualified"]]
        return {**row, "rank": qualified.index(row["id"]) + 1 if row["qualified"] else None}

    async def ranking(self, name: str = OVERALL) -> View | None:
        overall = f"{self._pool()}/{name}"
        key = await self._key("division", overall, "divisions")
        view = await self._read(overall if key == ALL else f"{overall}/{paths.encode(key)}")
        return view and {**view, "list": name}

    async def contenders(self) -> View | None:
        """Boxing has the one list, which is of active boxers already."""
        return await self.ranking(CONTENDERS if self._pool().startswith("mma/") else OVERALL)

    async def athlete(self) -> View | None:
        bout = None if "pool" in self.options else await self.bout()
        if "pool" not in self.options and not (bout and bout["pool"]):
            return None
        pool = paths.join(bout["sport"], bout["pool"]) if bout else self._pool()
        found = await self._athletes_meant(pool, bout)
        if len(found) != 1:
            return _undecided(found) if found else None
        profile = await self._read(f"{pool}/athletes/{paths.encode(found[0]['id'])}")
        return profile and {**profile, **await self._place(profile)}

    def _fighters_meant(self, rows: list[View], match: View | None) -> list[Found]:
        if not (typed := self.options.get("fighter")):
            side = self.options.get("side", "home")
            last = match["timeline"][-1:] if match else []
            return [{"id": row.get(f"{side}_fighter_id")} for row in last]
        billed = [
            {"id": plan[f"{side}_fighter_id"], "name": plan[f"{side}_fighter"]}
            for plan in (match["line_up"] if match else ())
            for side in _CORNERS
            if plan[f"{side}_fighter"] and plan[f"{side}_fighter_id"]
        ]
        by_id = [row for row in rows if row["id"] == typed]
        return by_id or meant(typed, with_debutants(typed, fitting(typed, rows), billed))

    async def _athletes_meant(self, pool: str, bout: View | None) -> list[Found]:
        corners = [bout[corner] for corner in _CORNERS.values()] if bout else []
        if not (typed := self.options.get("fighter")):
            if bout:
                return [bout[_CORNERS[self.options.get("side", "home")]]]
            ranking = await self._read(f"{pool}/{OVERALL}")
            return list(ranking["athletes"][:1]) if ranking else []
        if profile := await self._now(f"{pool}/athletes/{paths.encode(typed)}"):
            return [profile]
        if named := [one for one in corners if plain(one["name"]) == plain(typed)]:
            return named
        try:
            results = (await self.service.search(SearchQuestion(typed), pool))["results"]
        except Unavailable:
            self.is_stale = True
            return []
        return meant(typed, with_debutants(typed, results, corners))

    async def _place(self, profile: View) -> View:
        """In their own division, unless one is given. Whoever is no contender has a GOAT rank."""
        links = [_link(**link) for link in profile["ranked_in"]]
        wanted = self.options.get("list", CONTENDERS)
        links = [link for link in links if link["list"] == wanted] or links
        if typed := self.options.get("division"):
            link = choice_meant(links, typed)
        else:
            link = next((link for link in links if link["name"]), links[0] if links else None)
        if link is None or (ranking := await self._read(link["path"])) is None:
            return {}
        for row in ranking["athletes"]:
            if row["id"] == profile["id"]:
                ranks = {"rank": row["rank"], "previous_rank": row["previous_rank"]}
                return {**ranks, "list": link["list"], "list_division": link["name"]}
        return {}

    async def _key(self, option: str, path: str, *field: str) -> str:
        """What an option stands for in a path, by the choices that a view has in a field."""
        typed = self.options.get(option, ALL)
        if typed.lower() == ALL:
            return ALL
        choices: Any = await self._now(path)
        for part in field:
            choices = choices and choices[part]
        choice = choice_meant(choices or [], typed)
        return str(choice["key"]) if choice else typed

    def _stage(self, usual: str = ALL) -> str:
        return self.options.get("stage", usual)

    def _pool(self) -> str:
        sport, _, pool = self.options.get("pool", "").partition("/")
        if sport not in ("boxing", "mma") or not pool:
            raise web.HTTPBadRequest(text="a ranking needs a pool, as in pool=boxing/pro")
        return paths.join(sport, pool)

    def _on_card(self, view: str) -> str:
        card, bout = map(self.options.get, ("card", "bout"))
        if not card:
            return paths.join("live", view)
        if view == "card":
            return paths.join("cards", card)
        if not bout:
            return paths.join("cards", card, "live", view)
        path = paths.join("cards", card, "bouts", bout)
        return f"{path}/{TAPE}" if view == "tape" else path

    async def _season(self) -> str:
        """The one given, else the live match's, else the latest, else a path that none can have."""
        season = self.options.get("season")
        if not season:
            body, _state = await self.relay.read(LIVE_MATCH, self.delay)
            season = (orjson.loads(body or b"null") or {}).get("season")
        if not season:
            listing = await self._now("seasons")
            season = listing["seasons"][-1]["season"] if listing and listing["seasons"] else ""
        return paths.join("seasons", season)

    async def _read(self, path: str) -> View | None:
        body, state = await self.relay.read(path, self.delay)
        self.is_stale |= state != "live"
        view: View | None = orjson.loads(body or b"null")
        return view

    async def _now(self, path: str) -> View | None:
        """Only to find out what was meant: nothing of it may reach a row."""
        body, _state = await self.relay.read(path, delay=0)
        view: View | None = orjson.loads(body or b"null")
        return view


Read = Callable[[Reading], Awaitable[View | None]]


def _undecided(found: list[Found]) -> View:
    people = "; ".join(f"{told_apart(one)} (id {one['id']})" for one in found)
    return {"problem": f"Several people fit. Give more of the name, or an id: {people}."}


def _link(path: str, division: str | None) -> Found:
    _sport, _pool, name, *key = paths.split(path)
    return {"path": path, "list": name, "key": key[0] if key else ALL, "name": division}
