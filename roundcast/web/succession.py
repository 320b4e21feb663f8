"""Which contest has the air, and when it passes to another."""

import asyncio
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

RESULT_SECONDS = 30
"""How long a result stays up when another contest is already under way."""


class Stage(IntEnum):
    OVER = 0
    BETWEEN_BOUTS = 1
    UNDER_WAY = 2


class Contender(NamedTuple):
    """A match, a bout or a card that has begun."""

    path: str
    """The view to show for it."""
    contest: str
    """The match or bout that this view now stands for."""
    stage: Stage
    date: str | None = None
    place: int = 0
    """In the running order, among the bouts of one card."""

    def is_older_than(self, other: "Contender") -> bool:
        return bool(self.date and other.date and self.date < other.date)

    def may_replace(self, shown: "Contender") -> bool:
        """A later day or a later bout does not wait for a result that may never be sent."""
        if self.is_older_than(shown):
            return False
        is_later = shown.is_older_than(self) or self.place > shown.place
        return is_later or shown.stage is not Stage.UNDER_WAY

    def may_follow(self, shown: "Contender") -> bool:
        """Once it has waited. An old night that is only being imported is over by then."""
        if self.is_older_than(shown):
            return shown.stage is Stage.OVER and self.stage is not Stage.OVER
        return self.stage is Stage.UNDER_WAY and self.may_replace(shown)


def _foremost(contenders: Iterable[Contender]) -> Contender | None:
    return max(
        contenders,
        key=lambda one: (one.date is None, one.date, one.stage, one.place, one.path),
        default=None,
    )


class Succession:
    """Stays with a contest to its end, and keeps the result up until there is another to show."""

    def __init__(self, show: Callable[[str | None], None], unlisted_is_over: bool = False) -> None:
        """Without `unlisted_is_over`, a contender that is no longer listed was taken back."""
        self._show = show
        self._unlisted_is_over = unlisted_is_over
        self._listed: dict[str, Contender] = {}
        self._shown: Contender | None = None
        self._waiting: set[str] = set()
        # What was seen to be over is only being corrected if it opens again.
        self._ended: set[str] = set()
        self._next: str | None = None
        self._handover: asyncio.TimerHandle | None = None

    def update(self, contenders: Iterable[Contender]) -> None:
        known = {one.contest for one in self._listed.values()}
        self._listed = {one.path: one for one in contenders}
        new = [one for one in self._listed.values() if one.contest not in known]
        if shown := self._as_it_stands():
            new = [one for one in new if one.contest not in self._ended]
            shown = _foremost(one for one in new if one.may_replace(shown)) or shown
            queue = [one for one in new if one.path not in self._ended]
        else:
            self._ended.clear()
            shown = _foremost(new or self._listed.values())
            queue = [one for one in new if shown and _is_beside(one, shown)]
        self._waiting.update(one.path for one in queue)
        for one in self._listed.values():
            if one.stage is not Stage.UNDER_WAY:
                self._ended.add(one.contest)
            if one.stage is Stage.OVER:
                self._ended.add(one.path)
        self._put_on_air(shown)

    def stop(self) -> None:
        self._hand_over_to(None)

    def _as_it_stands(self) -> Contender | None:
        if self._shown is None:
            return None
        over = self._shown._replace(stage=Stage.OVER) if self._unlisted_is_over else None
        return self._listed.get(self._shown.path, over)

    def _put_on_air(self, shown: Contender | None) -> None:
        self._shown = shown
        waiting = [
            one
            for one in self._listed.values()
            if one.path in self._waiting and one.stage is not Stage.OVER and one != shown
        ]
        self._waiting = {one.path for one in waiting}
        following = _foremost(one for one in waiting if shown and one.may_follow(shown))
        self._hand_over_to(following.path if following else None)
        self._show(shown.path if shown else None)

    def _hand_over_to(self, path: str | None) -> None:
        if path == self._next:
            return
        if self._handover:
            self._handover.cancel()
        self._next, self._handover = path, None
        if path:
            self._handover = asyncio.get_running_loop().call_later(
                RESULT_SECONDS, lambda: self._put_on_air(self._listed[path])
            )


def _is_beside(one: Contender, shown: Contender) -> bool:
    """In another ring, and not left unfinished on an earlier day or earlier in the night."""
    return not one.is_older_than(shown) and one.place == shown.place
