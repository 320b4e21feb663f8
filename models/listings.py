"""The views that every unit adds to: `{"count": 2, "matches": [...]}`."""

from collections.abc import Mapping
from typing import NamedTuple

from roundcast.models.unit import View


class Listing(NamedTuple):
    field: str
    latest: int = 0
    """Show only this many entries, the last first. 0 shows them all, in order."""


LISTINGS = {
    "live": Listing("matches"),
    "seasons": Listing("seasons"),
    "pools": Listing("pools"),
    "rejects": Listing("rejects", latest=100),
}


def listing_view(name: str, entries: Mapping[str, View]) -> View:
    field, latest = LISTINGS[name]
    keys = sorted(entries, reverse=True)[:latest] if latest else sorted(entries)
    return {"count": len(entries), field: [entries[key] for key in keys]}
