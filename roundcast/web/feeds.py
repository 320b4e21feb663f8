"""Flat feeds, for vMix and other tools that poll a URL for a table."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from xml.etree import ElementTree

import orjson
from aiohttp import web

from roundcast.errors import NotFound
from roundcast.models.core import paths
from roundcast.models.core.unit import View
from roundcast.safe_text import spreadsheet_safe
from roundcast.web.bout_rows import as_match
from roundcast.web.catalogue import LIVE_CONTEST, LIVE_MATCH, TAPE
from roundcast.web.delay import read_delay
from roundcast.web.display import Shown
from roundcast.web.feed_columns import Row
from roundcast.web.feed_rows import FEEDS
from roundcast.web.relay import Relay

OPTIONS = ("season", "match", "card", "bout", "pool", "delay")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


async def get_feed(relay: Relay, request: web.Request) -> web.Response:
    name, _, extension = request.match_info["file"].partition(".")
    if name not in FEEDS or extension not in FORMATS:
        raise NotFound(
            f"a feed is NAME.FORMAT, named {', '.join(FEEDS)}, in the format {', '.join(FORMATS)}"
        )
    # Ignoring a misspelt delay would put results on air early. Cache busters start with `_`.
    for option, value in request.query.items():
        if value and option not in OPTIONS and not option.startswith("_"):
            raise web.HTTPBadRequest(text=f"no option {option!r}: there are {', '.join(OPTIONS)}")
    feed, delay = FEEDS[name], read_delay(request)
    path = await _path_for(feed.view, request.query, relay, delay)
    view, state = await _read(relay, path, delay)
    if view and feed.view == "match" and "bout_id" in view:
        view = as_match(view)
    # With no rows a title would keep its old text, and an operator would have no columns to map.
    items = (feed.items(view) if view else None) or [{}]
    rows = [feed.row(item) | {"stale": state != "live"} for item in items]
    content_type, write = FORMATS[extension]
    return web.Response(body=write(rows), content_type=content_type, charset="utf-8")


async def _path_for(view: str, query: Mapping[str, str], relay: Relay, delay: float) -> str:
    if view == "ranking":
        sport, _, pool = query.get("pool", "").partition("/")
        if sport not in ("boxing", "mma") or not pool:
            raise web.HTTPBadRequest(text="a ranking needs a pool, as in pool=boxing/pro")
        return paths.join(sport, pool, "ranking")
    season, match, card, bout = map(query.get, ("season", "match", "card", "bout"))
    if match and not season:
        raise web.HTTPBadRequest(text="match needs a season, as in season=2026&match=6")
    if bout and not card:
        raise web.HTTPBadRequest(text="bout needs a card, as in card=fight-night&bout=3")
    if view in ("bout", "tape", "card"):
        return _on_card(view, card, bout)
    if view != "match":
        season = season or await _current_season(relay, delay)
        return paths.join("seasons", season, view)
    if season and card:
        raise web.HTTPBadRequest(text="give a season or a card, not both")
    if season and match:
        return paths.join("seasons", season, "matches", match)
    if season:
        return f"{paths.join('seasons', season)}/{LIVE_MATCH}"
    return _on_card("bout", card, bout) if card else LIVE_CONTEST


def _on_card(view: str, card: str | None, bout: str | None) -> str:
    if not card:
        return paths.join("live", view)
    if view == "card":
        return paths.join("cards", card)
    if not bout:
        return paths.join("cards", card, "live", view)
    path = paths.join("cards", card, "bouts", bout)
    return f"{path}/{TAPE}" if view == "tape" else path


async def _current_season(relay: Relay, delay: float) -> str:
    """The live match's, else the latest. While there is none, the id that no season can have."""
    match, _ = await _read(relay, LIVE_MATCH, delay)
    if match:
        return str(match["season"])
    listing, _ = await _read(relay, "seasons", delay=0)
    return str(listing["seasons"][-1]["season"]) if listing and listing["seasons"] else ""


async def _read(relay: Relay, path: str, delay: float) -> tuple[View | None, str]:
    body, state = await relay.read(path, delay)
    return orjson.loads(body or b"null"), state


def _as_csv(rows: Sequence[Row]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(rows[0])
    writer.writerows([_csv_cell(value) for value in row.values()] for row in rows)
    return out.getvalue().encode()


def _csv_cell(value: object) -> str:
    from_a_user = isinstance(value, str) and not isinstance(value, Shown)
    return spreadsheet_safe(_text(value)) if from_a_user else _text(value)


def _as_xml(rows: Sequence[Row]) -> bytes:
    root = ElementTree.Element("rows")
    for row in rows:
        element = ElementTree.SubElement(root, "row")
        for column, value in row.items():
            ElementTree.SubElement(element, column).text = _NOT_XML.sub("\ufffd", _text(value))
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


FORMATS: dict[str, tuple[str, Callable[[Sequence[Row]], bytes]]] = {
    "json": ("application/json", orjson.dumps),
    "csv": ("text/csv", _as_csv),
    "xml": ("application/xml", _as_xml),
}
