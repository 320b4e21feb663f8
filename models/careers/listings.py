"""The view that all pools add to."""

from typing import Literal

from typing_extensions import TypedDict

from roundcast.models.core.listings import Listing, ViewPath


class PoolEntry(TypedDict):
    sport: Literal["boxing", "mma"]
    pool: str
    path: ViewPath


class Pools(TypedDict):
    """The pools that exist."""

    count: int
    pools: list[PoolEntry]


POOLS = Listing("pools", "pools", Pools)
