"""Which paths are views, and their shapes. Nothing else in Redis can be reached over HTTP."""

import re
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from roundcast.errors import NotFound
from roundcast.models import paths
from roundcast.models.boxing import views as boxing
from roundcast.models.matches import views as matches
from roundcast.models.mma import views as mma

Count = Annotated[int, Field(description="How many there are in all.")]
ViewPath = Annotated[str, Field(description="Where its views are, percent-encoded.")]


class Status(TypedDict):
    """Whether views are current. It is absent while the service is down."""

    state: Literal["live", "behind", "rebuilding"]
    at: Annotated[str, Field(description="When this was written. It is refreshed every 2 s.")]


class LiveEntry(TypedDict):
    season: str
    match_id: str
    home: str
    away: str
    path: ViewPath


class Live(TypedDict):
    """The matches under way."""

    count: Count
    matches: list[LiveEntry]


class SeasonEntry(TypedDict):
    season: str
    path: ViewPath


class Seasons(TypedDict):
    """The seasons that exist."""

    count: Count
    seasons: list[SeasonEntry]


class PoolEntry(TypedDict):
    sport: Literal["boxing", "mma"]
    pool: str
    path: ViewPath


class Pools(TypedDict):
    """The pools that exist."""

    count: Count
    pools: list[PoolEntry]


class Reject(TypedDict):
    topic: str
    partition: int
    offset: int
    at: Annotated[str, Field(description="When it was appended.")]
    cause: str


class Rejects(TypedDict):
    """The latest records in the log that were not valid events."""

    count: Count
    rejects: list[Reject]


LIVE_MATCH = "live/match"
LIVE_MATCHES = (LIVE_MATCH, f"seasons/{{season}}/{LIVE_MATCH}")
"""Whichever match is live. These two are made by the web server, and are not in Redis."""

VIEWS: dict[str, type] = {
    "status": Status,
    "live": Live,
    "seasons": Seasons,
    "pools": Pools,
    "rejects": Rejects,
    **dict.fromkeys(LIVE_MATCHES, matches.MatchView),
    **matches.VIEWS,
    **boxing.VIEWS,
    **mma.VIEWS,
}
PATH_PARAMETER = re.compile(r"\{(\w+)\}")
_ANY_VIEW = re.compile(PATH_PARAMETER.sub("[^/]+", "|".join(VIEWS)))
_ANY_LIVE_MATCH = re.compile(PATH_PARAMETER.sub("[^/]+", "|".join(LIVE_MATCHES)))


def view_path(text: str) -> str:
    """The one spelling of a view's path. Pass a URL's raw path, where a `/` in an id is `%2F`."""
    path = paths.normalise(text.encode(errors="replace").decode())
    if not _ANY_VIEW.fullmatch(path):
        raise NotFound(f"{path or '/'} is not the path of any kind of view: see /openapi.json")
    return path


def is_live_match(path: str) -> bool:
    return _ANY_LIVE_MATCH.fullmatch(path) is not None


def season_of(path: str) -> str | None:
    root, *rest = paths.split(path)
    return rest[0] if root == "seasons" else None
