"""What one step did to an aggregate, and the order in which it is stored.

A large step takes several scripts, and a script can fail halfway, as Lua does not roll back.
So the writes come in an order that is safe to cut short anywhere.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

from roundcast.models.core.aggregate import StateStore, View
from roundcast.models.core.draft import Draft
from roundcast.streams.state import listings
from roundcast.streams.state.aggregate_store import AggregateStore, FoldState
from roundcast.streams.state.aggregate_writer import AggregateWriter
from roundcast.streams.state.checkpoint import token
from roundcast.streams.state.facts import Facts
from roundcast.streams.state.trail import Trail
from roundcast.streams.store import Command, pages

UNFOLDED_INDEX = "_unfolded"
"""The subjects whose stored facts no fold has seen, latest first."""


@dataclass
class Changes:
    """In each mapping, None removes."""

    facts: dict[str, Facts] = field(default_factory=dict)
    trails: dict[str, Trail] = field(default_factory=dict)
    outbox: dict[str, str] = field(default_factory=dict)
    cursors: dict[int, int] = field(default_factory=dict)
    unfolded: dict[str, float] = field(default_factory=dict)
    """The subjects whose facts changed, until a fold has seen them."""
    folded: FoldState | None = None
    """Where a fold that has seen them left the running state."""
    from_nothing: bool = False
    abandoned: str | None = None
    """Why a fold failed. The running state is then given up."""
    state_stores: dict[StateStore[Any], dict[str, Any]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    indexes: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    views: dict[str, View | None] = field(default_factory=dict)
    entries: dict[tuple[str, str], View | None] = field(default_factory=dict)
    tasks: dict[str, bool] = field(default_factory=dict)
    staged: dict[str, bytes | None] = field(default_factory=dict)

    def redone(self, draft: Draft, shown: Iterable[str]) -> Self:
        """The same facts, with the draft in place of all running state and all that was shown."""
        redone = type(self)(self.facts, self.trails, self.outbox, self.cursors, from_nothing=True)
        for name in shown:
            redone.show(name, None)
        redone.views |= draft.views
        redone.entries |= draft.entries
        redone.state_stores, redone.indexes = draft.state_stores, draft.indexes
        return redone

    def show(self, name: str, view: View | None) -> None:
        """By a name as `shown` gives it."""
        listing, _, path = name.rpartition(" ")
        if listing:
            self.entries[listing, path] = view
        else:
            self.views[path] = view

    def shown(self) -> dict[str, View | None]:
        """Views by `path`, and listing entries by `listing path`."""
        return self.views | {" ".join(key): entry for key, entry in self.entries.items()}

    def state_after(self, state: FoldState) -> FoldState:
        if self.abandoned:
            return FoldState.NONE
        if self.folded:
            return self.folded
        return FoldState.BEHIND if self.unfolded and state is FoldState.CURRENT else state

    def write(
        self, writer: AggregateWriter, show_listings: bool, notices: Iterable[Command]
    ) -> None:
        """`notices` tell others of the step, once its views are written."""
        state, is_new = (
            self.state_after(writer.aggregate.state),
            writer.aggregate.state is FoldState.NONE,
        )
        # 1. Until step 5 the running state is not to be trusted, and the next writer remakes it.
        writer.mark(FoldState.NONE)
        # 2. The facts, from which it can always be remade.
        writer.put("facts", ((subject, one.encode()) for subject, one in self.facts.items()))
        if self.trails or self.outbox:
            writer.put("trails", ((subject, one.encode()) for subject, one in self.trails.items()))
            writer.add(
                ("HSET", writer.aggregate.keys.outbox, *entry) for entry in self.outbox.items()
            )
        # 3. The views.
        writer.add(self._view_commands(writer.aggregate, show_listings))
        # 4. The running state, and the work that is left.
        if is_new and self.folded:
            keys = writer.aggregate.keys
            writer.add([("HSET", keys.keys.aggregates(keys.topic), writer.aggregate.path, "")])
        if self.from_nothing:
            writer.drop(writer.aggregate.parts - {"facts", "trails"})
        if state is FoldState.CURRENT:
            self.indexes.pop(UNFOLDED_INDEX, None)
            writer.drop(writer.aggregate.parts & {f"index:{UNFOLDED_INDEX}"})
        elif state is not FoldState.NONE:
            self.indexes[UNFOLDED_INDEX] |= self.unfolded
        writer.put("staged", self.staged.items(), cached=False)
        for state_store, values in self.state_stores.items():
            encoded = ((k, None if v is None else state_store.encode(v)) for k, v in values.items())
            writer.put(f"state:{state_store.name}", encoded)
        for index, scores in self.indexes.items():
            writer.index(f"index:{index}", scores)
        writer.put("tasks", ((task, b"" if due else None) for task, due in self.tasks.items()))
        writer.add(notices)

        # 5. Now it is whole again.
        writer.mark(state, self.cursors)

    def _view_commands(self, aggregate: AggregateStore, show_listings: bool) -> Iterator[Command]:
        """A view is noted before it appears and forgotten after it goes, so none is orphaned."""
        keys = aggregate.keys.keys
        shown, mark = self.shown(), token()
        for page in pages([name for name, view in shown.items() if view is not None]):
            yield (
                "HSET",
                keys.shown(aggregate.path),
                *(word for name in page for word in (name, mark)),
            )
        for path, view in self.views.items():
            yield ("SHOW", keys.view(path), as_json(view))
        for (listing, path), entry in self.entries.items():
            yield listings.enlist(keys, listing, path, as_json(entry))
        if show_listings:
            yield from (listings.show(keys, name) for name in {name for name, _ in self.entries})
        for page in pages([name for name, view in shown.items() if view is None]):
            yield ("HDEL", keys.shown(aggregate.path), *page)


def as_json(view: View | None) -> bytes:
    return b"" if view is None else orjson.dumps(view)
