"""Flat feeds, for vMix and other tools that poll a URL for a table."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from xml.etree import ElementTree

import orjson
from aiohttp import web

from roundcast.columns import FIGHTERS
from roundcast.errors import NotFound
from roundcast.safe_text import spreadsheet_safe
from roundcast.service import Service
from roundcast.web.delay import read_delay
from roundcast.web.display import Shown
from roundcast.web.feed_columns import Row
from roundcast.web.feed_reading import Reading
from roundcast.web.feed_rows import FEEDS, Feed
from roundcast.web.options import Described, check_contest, checked
from roundcast.web.overlays import described
from roundcast.web.relay import Relay

# Every feed takes these, whether or not it has a use for them.
_SOURCES = ("season", "match", "card", "bout", "pool")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


async def get_feed(service: Service, relay: Relay, request: web.Request) -> web.Response:
    name, _, extension = request.match_info["file"].partition(".")
    if name not in FEEDS or extension not in FORMATS:
        raise NotFound(
            f"a feed is NAME.FORMAT, named {', '.join(FEEDS)}, in the format {', '.join(FORMATS)}"
        )
    feed = FEEDS[name]
    reading = Reading(service, relay, _read_options(request, feed), read_delay(request))
    view = await feed.read(reading)
    # With no rows a title would keep its old text, and an operator would have no columns to map.
    items = (feed.items(view) if view else None) or [{}]
    rows = [feed.row(item) | {"stale": reading.is_stale} for item in items]
    content_type, write = FORMATS[extension]
    return web.Response(body=write(rows), content_type=content_type, charset="utf-8")


def options_of(feed: Feed) -> Described:
    """As the overlays have them, but that `by` is only for fighters."""
    known = described()["options"]
    options = {name: known[name] for name in (*_SOURCES, *feed.options, "delay")}
    if "by" in options:
        options["by"] = {**known["by"], "choices": FIGHTERS.rankable(), "about": "A figure."}
    return options


def _read_options(request: web.Request, feed: Feed) -> dict[str, str]:
    known = options_of(feed)
    # Ignoring a misspelt delay would put results on air early. Cache busters start with `_`.
    given = {name: text for name, text in request.query.items() if text and name[:1] != "_"}
    for name in given:
        if name not in known:
            raise web.HTTPBadRequest(text=f"no option {name!r}: there are {', '.join(known)}")
    check_contest(given)
    own = (name for name in feed.options if name in given)
    return given | {name: checked(name, given[name].strip(), known[name]) for name in own}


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
