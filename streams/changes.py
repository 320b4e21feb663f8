"""What one step did to a unit, and the commands that store it.

A large step takes several scripts, and a script can fail halfway, as Lua does not roll back.
So the commands come in an order that is safe to cut short anywhere.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

from roundcast.models.draft import Draft
from roundcast.models.unit import Shelf, View
from roundcast.streams import listings
from roundcast.streams.facts import Facts
from roundcast.streams.store import PAGE, Command, pages
from roundcast.streams.unit_head import SCRIPT_BYTES, Head, State


@dataclass
class Changes:
    """In each mapping, None removes."""

    facts: dict[str, Facts] = field(default_factory=dict)
    reached: dict[int, int] = field(default_factory=dict)
    unfolded: dict[str, None] = field(default_factory=dict)
    """The subjects whose facts changed, until a fold has seen them."""
    folded: bool = False
    from_nothing: bool = False
    shelves: dict[Shelf[Any], dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    indexes: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    views: dict[str, View | None] = field(default_factory=dict)
    entries: dict[tuple[str, str], View | None] = field(default_factory=dict)
    tasks: dict[str, bool] = field(default_factory=dict)

    def redone(self, draft: Draft, shown: Iterable[str]) -> Self:
        """The same facts, with the draft in place of all running state and all that was shown."""
        redone = type(self)(self.facts, self.reached, folded=True, from_nothing=True)
        for name in shown:
            listing, _, path = name.rpartition(" ")
            if listing:
                redone.entries[listing, path] = None
            else:
                redone.views[path] = None
        redone.views |= draft.views
        redone.entries |= draft.entries
        redone.shelves, redone.indexes = draft.shelves, draft.indexes
        return redone

    def shown(self) -> dict[str, View | None]:
        """Views by `path`, and listing entries by `listing path`."""
        return self.views | {" ".join(key): entry for key, entry in self.entries.items()}

    def state_after(self, state: State) -> State:
        if self.folded:
            return State.CURRENT
        return State.BEHIND if self.unfolded and state is State.CURRENT else state

    def commands(self, head: Head, show_listings: bool) -> Iterator[Command]:
        # 1. Until step 5 the running state is not to be trusted, and the next writer remakes it.
        was, state = head.state, self.state_after(head.state)
        yield ("HSET", head.key("head"), "state", State.NONE)
        # 2. The facts, from which it can always be remade.
        yield from _hash(head, "facts", ((key, one.encode()) for key, one in self.facts.items()))
        if state is State.BEHIND:
            yield from _hash(head, "unfolded", ((subject, b"") for subject in self.unfolded))
        # 3. The views.
        yield from self._views(head, show_listings)
        # 4. The running state, and the work that is left.
        if self.from_nothing:
            yield ("HSET", head.keys.keys.units(head.keys.topic), head.path, "")
            yield from _drop(head, head.parts - {"facts"})
        elif self.folded and was is State.BEHIND:
            yield from _drop(head, {"unfolded"})
        yield from self._running_state(head)
        # 5. Now it is whole again.
        reached = (word for pair in self.reached.items() for word in pair)
        yield ("HSET", head.key("head"), "state", state, *reached)
        head.state = state

    def _views(self, head: Head, show_listings: bool) -> Iterator[Command]:
        """A view is noted before it appears and forgotten after it goes, so none is orphaned."""
        keys = head.keys.keys
        shown = self.shown()
        for page in pages([name for name, view in shown.items() if view is not None]):
            yield ("HSET", keys.shown(head.path), *(word for name in page for word in (name, 1)))
        for path, view in self.views.items():
            yield ("SHOW", keys.view(path), as_json(view))
        for (listing, path), entry in self.entries.items():
            yield listings.enlist(keys, listing, path, as_json(entry))
        if show_listings:
            yield from (listings.show(keys, name) for name in {name for name, _ in self.entries})
        for page in pages([name for name, view in shown.items() if view is None]):
            yield ("HDEL", keys.shown(head.path), *page)

    def _running_state(self, head: Head) -> Iterator[Command]:
        for shelf, values in self.shelves.items():
            encoded = ((k, None if v is None else shelf.encode(v)) for k, v in values.items())
            yield from _hash(head, f"shelf:{shelf.name}", encoded)
        for index, scores in self.indexes.items():
            yield from _index(head, f"index:{index}", scores)
        yield from _hash(
            head, "tasks", ((t, b"" if due else None) for t, due in self.tasks.items())
        )


def as_json(view: View | None) -> bytes:
    return b"" if view is None else orjson.dumps(view)


def _hash(head: Head, part: str, fields: Iterable[tuple[str, bytes | None]]) -> Iterator[Command]:
    words: list[str | bytes] = []
    removed = []
    size = 0
    for name, value in fields:
        head.weigh(part, name, value)
        if value is None:
            removed.append(name)
            continue
        if size > SCRIPT_BYTES or len(words) >= 2 * PAGE:
            yield from _write(head, "HSET", part, words)
            words, size = [], 0
        words += (name, value)
        size += len(value)
    yield from _write(head, "HSET", part, words)
    yield from (("HDEL", head.key(part), *page) for page in pages(removed))


def _index(head: Head, part: str, scores: Mapping[str, float | None]) -> Iterator[Command]:
    for page in pages([(score, member) for member, score in scores.items() if score is not None]):
        yield from _write(head, "ZADD", part, [word for pair in page for word in pair])
    for page in pages([member for member, score in scores.items() if score is None]):
        yield ("ZREM", head.key(part), *page)


def _write(head: Head, command: str, part: str, words: list[Any]) -> Iterator[Command]:
    if words:
        if part not in head.parts:
            head.parts.add(part)
            yield ("HSET", head.key("head"), f"has {part}", "")
        yield (command, head.key(part), *words)


def _drop(head: Head, parts: set[str]) -> Iterator[Command]:
    for part in parts:
        yield ("UNLINK", head.key(part))
        yield ("HDEL", head.key("head"), f"has {part}")
    head.parts -= parts
