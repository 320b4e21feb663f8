"""The store's commands for the views that many aggregates share."""

from collections.abc import Sequence

from roundcast.models import projections
from roundcast.models.core.topics import Topic
from roundcast.streams.store import LIST_RESTING, LIST_SHOWN, PAGE, Command, Guard, Keys, Store


def enlist(keys: Keys, listing: str, name: str, entry: bytes) -> Command:
    return ("ENLIST", keys.listing(listing), name, entry)


def show(keys: Keys, listing: str) -> Command:
    kinds = projections.PROJECTIONS.values()
    field = next(one.field for kind in kinds for one in kind.listings if one.path == listing)
    return ("LIST", keys.listing(listing), keys.view(listing), field)


def is_shown(keys: Keys, listing: str) -> Command:
    return ("EXISTS", keys.listing(listing) + LIST_SHOWN)


def show_all(keys: Keys, topic: Topic) -> list[Command]:
    return [show(keys, name) for name in projections.listings(topic)]


def show_afresh(keys: Keys, topic: Topic) -> list[Command]:
    """Whatever the store remembers of when they were last shown."""
    listed = map(keys.listing, projections.listings(topic))
    marks = [key + mark for key in listed for mark in (LIST_SHOWN, LIST_RESTING)]
    return [("UNLINK", *marks), *show_all(keys, topic)]


def read(
    store: Store, keys: Keys, listing: str, prefix: str = "", guards: Sequence[Guard] = ()
) -> dict[str, bytes]:
    """The entries whose names have a prefix, a page at a time."""
    lines: list[bytes] = []
    low, high = f"[{prefix}".encode(), f"({prefix}\x7f"
    query = ("ZRANGEBYLEX", keys.listing(listing))
    while page := store.run([(*query, low, high, "LIMIT", 0, PAGE)], guards)[0]:
        lines += page
        low = b"(" + page[-1]
    return {name.decode(): entry for name, _, entry in (line.partition(b" ") for line in lines)}
