"""The store's commands for the views that many units share."""

from collections.abc import Sequence

from roundcast.models.listings import LISTINGS
from roundcast.streams.keys import Keys
from roundcast.streams.store import Command
from roundcast.streams.topics import Topic

FED_BY = {Topic.ROUNDS: ("live", "seasons", "rejects"), Topic.BOUTS: ("pools", "rejects")}


def enlist(keys: Keys, listing: str, name: str, entry: bytes) -> Command:
    return ("ENLIST", keys.listing(listing), name, entry)


def show(keys: Keys, listing: str) -> Command:
    return ("LIST", keys.listing(listing), keys.view(listing), *LISTINGS[listing])


def read(keys: Keys, listing: str, prefix: str = "") -> Command:
    """The entries whose names have a prefix. The reply goes to `entries`."""
    return ("ZRANGEBYLEX", keys.listing(listing), f"[{prefix}", f"({prefix}\x7f")


def entries(reply: Sequence[bytes]) -> dict[str, bytes]:
    return {name.decode(): entry for name, _, entry in (line.partition(b" ") for line in reply)}
