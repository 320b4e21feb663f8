"""One aggregate's views as they were at one moment, read while agents go on writing."""

import time
from dataclasses import dataclass

from roundcast.errors import Unavailable
from roundcast.models import projections
from roundcast.models.core.draft import Draft
from roundcast.models.matches import SEASONS
from roundcast.models.projections import is_in_summary, projection_of
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_for, summarise_from
from roundcast.streams.admin.aggregate_copy import copy_aggregate
from roundcast.streams.log import Offsets
from roundcast.streams.scoring import folding
from roundcast.streams.state import (
    MIDWAY,
    AggregateStore,
    FoldState,
    Position,
    StoredAggregate,
    as_json,
    summary_fields,
)
from roundcast.streams.store import Conflict, Store, pages, read_hash

PATIENCE_S = 30


@dataclass(frozen=True)
class AggregateSnapshot:
    shown: dict[str, bytes]
    """Views by `path`, and listing entries by `listing path`."""
    cursors: Offsets
    is_settled: bool
    """If not, the views that were still to follow are as the stored state will make them."""


def take_snapshot(store: Store, position: Position, path: str, rules: Rules) -> AggregateSnapshot:
    deadline = time.monotonic() + PATIENCE_S
    source = store
    while time.monotonic() < deadline:
        try:
            aggregate_store = AggregateStore(source, position, path)
            if not aggregate_store.version.value.endswith(MIDWAY):
                return _read(aggregate_store, rules, is_copy=source is not store)
        except Conflict as conflict:
            if conflict.guard == position.guard:
                raise
        time.sleep(0.01)
        source = copy_aggregate(store, position, path) or store
    raise Unavailable(f"{path} was being written for all of {PATIENCE_S} s: try when it is quieter")


def _read(aggregate_store: AggregateStore, rules: Rules, is_copy: bool) -> AggregateSnapshot:
    keys = aggregate_store.keys.keys
    path, fold = aggregate_store.path, fold_for(aggregate_store.path, rules)
    names = [
        name for name in aggregate_store.read_shown() if " " not in name and not is_in_summary(name)
    ]
    # While the season stays as it is, nothing writes a summary that is current.
    marks = aggregate_store.store.run(
        summary_fields(aggregate_store.keys, path), aggregate_store.guards
    )
    is_summarised = not (is_copy or any(marks)) and aggregate_store.state is FoldState.CURRENT
    if is_summarised:
        names += read_hash(aggregate_store.store, keys.summary(path), aggregate_store.guards)
    shown: dict[str, bytes] = {}
    for page in pages(names):
        shown |= dict(zip(page, aggregate_store.read(("MGET", *map(keys.view, page))), strict=True))
    for listing in projections.listings(aggregate_store.keys.topic):
        for name, entry in aggregate_store.read_entries(listing).items():
            shown[f"{listing} {name}"] = entry

    aggregate = StoredAggregate(aggregate_store)
    is_settled = aggregate_store.state is FoldState.CURRENT and not aggregate.tasks
    if not is_settled:
        folding.fold_facts(aggregate, fold)
        folding.follow_up(aggregate, fold, has_time=lambda: True)
        shown |= {name: as_json(view) for name, view in aggregate.changes.shown().items()}
    if projection_of(path).has_summary and not is_summarised:
        summary, is_settled = Draft(path), False
        summarise_from(
            summary, dict(aggregate.facts(aggregate_store.read_names("facts"))), rules.tables
        )
        shown |= {name: as_json(view) for name, view in summary.views.items()}
        shown[f"{SEASONS.path} {path}"] = as_json(summary.entries.get((SEASONS.path, path)))
    return AggregateSnapshot(
        {name: view for name, view in shown.items() if view}, aggregate_store.cursors, is_settled
    )
