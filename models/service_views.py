"""The views that belong to no one season or pool."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

State = Literal["live", "behind", "rebuilding"]
ViewPath = Annotated[str, Field(description="The path of its view, or the prefix of its views")]


class Status(TypedDict):
    """Refreshed every 2 s and expiring soon after. When it is absent, nothing is being scored."""

    state: Annotated[State, Field(description="Only while `live` are all views current")]
    seasons: Annotated[State, Field(description="The same, for matches and seasons alone")]
    pools: Annotated[State, Field(description="The same, for careers and rankings alone")]
    at: Annotated[str, Field(description="When it was written: ISO 8601, in UTC")]


class LiveMatch(TypedDict):
    season: str
    match_id: str
    home: str
    away: str
    path: ViewPath


class Live(TypedDict):
    """The matches under way."""

    count: int
    matches: list[LiveMatch]


class Season(TypedDict):
    season: str
    path: ViewPath


class Seasons(TypedDict):
    """The seasons that exist."""

    count: int
    seasons: list[Season]


class Pool(TypedDict):
    sport: Literal["boxing", "mma"]
    pool: str
    path: ViewPath


class Pools(TypedDict):
    """The pools that exist."""

    count: int
    pools: list[Pool]


class Reject(TypedDict):
    topic: str
    partition: int
    offset: int
    at: Annotated[str, Field(description="When the log took it: ISO 8601, in UTC")]
    cause: str


class Rejects(TypedDict):
    """Records on the topics that are not valid events."""

    count: Annotated[int, Field(description="How many there have ever been")]
    rejects: Annotated[list[Reject], Field(description="The latest 100, newest first")]


VIEWS: dict[str, type] = {
    "status": Status,
    "live": Live,
    "seasons": Seasons,
    "pools": Pools,
    "rejects": Rejects,
}
