"""One unit's views as they were at one moment, read while agents go on writing."""

import time
from dataclasses import dataclass

from roundcast.errors import Unavailable
from roundcast.models.unit import Fold
from roundcast.streams import folding, listings
from roundcast.streams.bookmark import Place
from roundcast.streams.changes import as_json
from roundcast.streams.log import Offsets
from roundcast.streams.store import Conflict, Store, pages
from roundcast.streams.stored_unit import StoredUnit
from roundcast.streams.unit_copy import copy_unit
from roundcast.streams.unit_head import MIDWAY, Head, State

PATIENCE_S = 30


@dataclass(frozen=True)
class Snapshot:
    shown: dict[str, bytes]
    """Views by `path`, and listing entries by `listing path`."""
    reached: Offsets
    is_settled: bool
    """If not, the views that were still to follow are as the stored state will make them."""


def take_snapshot(store: Store, place: Place, path: str, fold: Fold) -> Snapshot:
    deadline = time.monotonic() + PATIENCE_S
    source = store
    while time.monotonic() < deadline:
        try:
            head = Head(source, place, path)
            if not head.version.value.endswith(MIDWAY):
                return _read(head, fold)
        except Conflict as conflict:
            if conflict.guard == place.fence:
                raise
        time.sleep(0.01)
        source = copy_unit(store, place, path) or store
    raise Unavailable(f"{path} was being written for all of {PATIENCE_S} s: try when it is quieter")


def _read(head: Head, fold: Fold) -> Snapshot:
    keys = head.keys.keys
    shown: dict[str, bytes] = {}
    for page in pages([name for name in head.read_shown() if " " not in name]):
        shown |= dict(zip(page, head.read(("MGET", *map(keys.view, page))), strict=True))
    for listing in listings.FED_BY[head.keys.topic]:
        for name, entry in head.read_entries(listing).items():
            shown[f"{listing} {name}"] = entry

    unit = StoredUnit(head)
    is_settled = head.state is State.CURRENT and not unit.tasks
    if not is_settled:
        folding.fold_facts(unit, fold)
        folding.follow_up(unit, fold, has_time=lambda: True)
        shown |= {name: as_json(view) for name, view in unit.changes.shown().items()}
    return Snapshot({name: view for name, view in shown.items() if view}, head.reached, is_settled)
