"""The views that all seasons add to."""

from typing_extensions import TypedDict

from roundcast.models.core.listings import Listing, ViewPath


class LiveEntry(TypedDict):
    season: str
    match_id: str
    home: str
    away: str
    path: ViewPath


class LiveListing(TypedDict):
    """The matches under way."""

    count: int
    matches: list[LiveEntry]


class SeasonEntry(TypedDict):
    season: str
    path: ViewPath


class Seasons(TypedDict):
    """The seasons that exist."""

    count: int
    seasons: list[SeasonEntry]


LIVE = Listing("live", "matches", LiveListing)
SEASONS = Listing("seasons", "seasons", Seasons)
