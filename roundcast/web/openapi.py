"""The OpenAPI document. Its schemas come from the models, and its options from the overlays."""

from functools import cache
from importlib.metadata import version
from inspect import cleandoc
from typing import Annotated, Any, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from roundcast.errors import Problem
from roundcast.holds import HoldState
from roundcast.models.cards import OfficialsTally
from roundcast.models.careers import Matchup, SearchResults
from roundcast.models.codec import event_adapter
from roundcast.models.core import paths
from roundcast.models.core.fields import MAX_NAME_LENGTH
from roundcast.models.projections import PROJECTIONS
from roundcast.models.questions import FORECASTERS
from roundcast.web import feeds
from roundcast.web.catalogue import RELAYED, VIEWS
from roundcast.web.feed_rows import FEEDS
from roundcast.web.overlays import described
from roundcast.web.streaming import MAX_VIEWS

Json = dict[str, Any]

TEXT = {"type": "string"}
MISTAKEN_DELAY = "The delay is misspelt, given twice or out of range."
# No token is asked for on loopback, unless one is set.
WRITERS: list[Json] = [{"token": []}, {}]


class Accepted(TypedDict):
    accepted: Annotated[int, Field(description="How many events the log now holds durably.")]
    warnings: Annotated[
        list[str], Field(description="Unknown fields, higher revisions, and holds not in force.")
    ]
    holds: NotRequired[
        Annotated[list[HoldState], Field(description="One for each match with a `match_hold`.")]
    ]


class Error(TypedDict):
    error: Annotated[str, Field(description="What went wrong, for a person.")]


class Refusal(Error):
    problems: Annotated[list[Problem], Field(description="The first 50 things wrong.")]


@cache
def openapi_document() -> Json:
    kinds = [*VIEWS.values(), OfficialsTally, Matchup, SearchResults, Accepted, Error, Refusal]
    adapters: dict[object, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in kinds}
    found, definitions = TypeAdapter.json_schemas(
        [
            (key, "validation", adapter)
            for key, adapter in {**adapters, "event": event_adapter()}.items()
        ],
        ref_template="#/components/schemas/{model}",
    )
    views = {f"/v1/{path}": _view(path, found[kind, "validation"]) for path, kind in VIEWS.items()}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Roundcast",
            "version": version("roundcast"),
            "description": "Live scoring for combat sports. Percent-encode every id in a path.",
        },
        "paths": _writes() | views | _questions() | _streams() | _graphics() | _operations(),
        "components": {
            "schemas": {**definitions["$defs"], "Event": found["event", "validation"]},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _writes() -> Json:
    events = {"type": "array", "items": _ref("Event")}
    conflict = {"allOf": [_ref("Error"), _object(standing=events)]}
    guarded = {
        "401": _error("The token is missing or wrong."),
        "403": _error("Without a token: sent by another web site, or not to localhost."),
    }
    publish = {
        "summary": "Publish events. If any is refused, none is written.",
        "tags": ["Writing"],
        "security": WRITERS,
        "parameters": [
            _query("on_conflict", {"enum": ["refuse"]}, "Write only later revisions and repeats.")
        ],
        "requestBody": {
            "required": True,
            "content": {
                "application/json": {"schema": {"oneOf": [_ref("Event"), events]}},
                "application/jsonl": {"schema": TEXT},
            },
        },
        "responses": {
            "202": _answer("The log holds them durably.", _ref("Accepted")),
            **guarded,
            "409": _answer("With `on_conflict`: a fact was changed first.", conflict),
            "413": _answer("An event is over 64 KiB, or the request 16 MiB.", _ref("Refusal")),
            "422": _answer("An event is not valid.", _ref("Refusal")),
            "503": _error(
                "The log is down. Kafka may hold some of the events: send them all again."
            ),
        },
    }
    standing = {"200": _answer("Voids and held rounds too.", _object(events=events)), **guarded}
    tally = {
        "200": _answer("Secret cards too.", _ref("OfficialsTally")),
        "404": _error("There is no such bout."),
        **guarded,
    }
    reads = {
        f"/v1/facts/{one.subject_form}": ("The standing version of each fact.", standing)
        for one in PROJECTIONS.values()
    } | {"/v1/tally/cards/{card}/bouts/{bout_id}": ("The officials' tally.", tally)}
    routes = {"/v1/events": {"post": publish}}
    for route, (summary, responses) in reads.items():
        read = _get("Writing", summary, _ids(route), responses)
        routes[route] = {"get": read["get"] | {"security": WRITERS}}
    return routes


def _view(path: str, schema: Json) -> Json:
    shape = VIEWS[path]
    summary = RELAYED[path][1] if path in RELAYED else cleandoc(shape.__doc__ or shape.__name__)
    responses = {
        "200": _answer("The view.", schema),
        "400": _error(MISTAKEN_DELAY),
        "404": _error("There is no such view."),
        "503": _error("Redis is down, or the delay has yet to fill."),
    }
    return _get("Views", summary, [*_ids(path), _option("delay")], responses)


def _questions() -> Json:
    name = TEXT | {"maxLength": MAX_NAME_LENGTH}
    corners = [
        _in_path(corner, name) | {"description": "An id, or a whole name."}
        for corner in ("red", "blue")
    ]
    day = _query(
        "date", TEXT | {"format": "date"}, "The day of the bout. Default: today, after every bout."
    )
    withheld = {"503": _error("Redis is down, or the pool is being remade from the log.")}
    matchup = {
        "200": _answer("An unknown name is taken for a debutant, with a warning.", _ref("Matchup")),
        "400": _error("A delay was asked for without a date."),
        "422": _answer("Two people have a name, both are one, or a bad date.", _ref("Refusal")),
    }
    found = {
        "200": _answer("Empty if nobody fits.", _ref("SearchResults")),
        "404": _error("`pool` is not of the form SPORT/POOL."),
        "422": _answer("`q` is missing or too long.", _ref("Refusal")),
    }
    text = _query("q", name, "Words of a name, or their starts.") | {"required": True}
    pool = _query("pool", TEXT, "Such as `mma/ufc`. Default: every pool.")
    return {
        "/v1/{sport}/{pool}/matchups/{red}/{blue}": _get(
            "Before the bell",
            "The forecast and the tale of the tape.",
            [_in_path("sport", {"enum": list(FORECASTERS)}), _in_path("pool", name), *corners, day],
            matchup | withheld,
        ),
        "/v1/search": _get("Before the bell", "Athletes, by name.", [text, pool], found | withheld),
    }


def _streams() -> Json:
    def events(about: str) -> Json:
        return {
            "200": _answer(about, TEXT, "text/event-stream"),
            "400": _error(MISTAKEN_DELAY),
            "404": _error("Not a view."),
        }

    one = _in_path("view", TEXT) | {"description": "A view's path, with its slashes."}
    views = {"type": "array", "items": TEXT, "minItems": 1, "maxItems": MAX_VIEWS}
    many = _query("view", views, "The views' paths.") | {"required": True}
    return {
        "/v1/stream/{view}": _get(
            "Streams",
            "One view now, and after each change.",
            [one, _option("delay")],
            events("Each message is the view, or `null`. A comment comes every 2 s."),
        ),
        "/v1/stream": _get(
            "Streams",
            "Several views on one connection.",
            [many, _option("delay")],
            events('Messages are `{"path", "view"}`, and every 2 s `{"state"}`.')
            | {"101": {"description": "The same messages over a WebSocket."}},
        ),
    }


def _graphics() -> Json:
    page = {"200": _answer("A transparent page that needs no other file.", TEXT, "text/html")}
    overlays = {
        f"/overlays/{name}": _get("On air", each["about"], [*map(_option, each["options"])], page)
        for name, each in described()["overlays"].items()
    }
    content: Json = {media_type: {} for media_type, _ in feeds.FORMATS.values()}
    table = {"200": {"description": "Flat rows; one blank row if none.", "content": content}}
    options = [_in_path("format", {"enum": list(feeds.FORMATS)}), *map(_option, feeds.OPTIONS)]
    return overlays | {
        f"/feeds/{name}.{{format}}": _get("On air", feed.about, options, table)
        for name, feed in FEEDS.items()
    }


def _operations() -> Json:
    report = {"type": "object"}
    health = {
        "200": _answer("Events are being processed.", report),
        "503": _answer("They are not.", report),
    }
    metrics = {"200": _answer("Prometheus text.", TEXT, "text/plain")}
    return {
        "/healthz": _get("Operations", "Whether events are being processed.", [], health),
        "/metrics": _get("Operations", "Metrics.", [], metrics),
    }


def _get(tag: str, summary: str, parameters: list[Json], responses: Json) -> Json:
    operation = {"summary": summary, "tags": [tag], "parameters": parameters}
    return {"get": operation | {"responses": responses}}


def _ids(path: str) -> list[Json]:
    return [_in_path(name, TEXT) for name in paths.ID.findall(path)]


def _in_path(name: str, schema: Json) -> Json:
    return {"name": name, "in": "path", "required": True, "schema": schema}


def _option(name: str) -> Json:
    option = described()["options"][name]
    match option["type"]:
        case "number":
            schema = {"type": "number", "minimum": option["min"], "maximum": option["max"]}
        case "choice":
            schema = {"enum": option["choices"]}
        case _:
            schema = TEXT
    return _query(name, schema, option["about"])


def _query(name: str, schema: Json, about: str) -> Json:
    return {"name": name, "in": "query", "description": about, "schema": schema}


def _answer(about: str, schema: Json, media_type: str = "application/json") -> Json:
    return {"description": about, "content": {media_type: {"schema": schema}}}


def _error(about: str) -> Json:
    return _answer(about, _ref("Error"))


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
