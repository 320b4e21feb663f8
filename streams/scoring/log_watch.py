"""Keeps a topic's watermarks fresh. After any gap, it checks that the log is still the same."""

import logging
import math
import time
from contextlib import suppress
from typing import NamedTuple

from roundcast.errors import RoundcastError
from roundcast.streams.log import Log, Watermarks
from roundcast.streams.state import Position

# Less than a restore of the log takes.
LONGEST_GAP_S = 2.5

logger = logging.getLogger("roundcast")


class Measured(NamedTuple):
    """The topic's watermarks, and the position that was read before they were."""

    before: Position
    watermarks: Watermarks
    at: float


class LogWatch:
    def __init__(self, log: Log, topic: str) -> None:
        self.measured: Measured | None = None
        self._log = log
        self._topic = topic
        self._seen_at = -math.inf

    def is_fresh_for(self, position: Position) -> bool:
        measured = self.measured
        return (
            measured is not None and measured.before.keys == position.keys and self._is_unbroken()
        )

    def lose_sight(self) -> None:
        self._seen_at = -math.inf

    async def glance(self, position: Position) -> None:
        """Carry on an unbroken watch. The position may be old, so it cannot mend a broken one."""
        with suppress(RoundcastError):
            if self._is_unbroken():
                measured = await self._measure(position)
                if self._is_unbroken():
                    self._accept(measured)

    async def look(self, position: Position) -> None:
        """With a position that has just been read."""
        measured = await self._measure(position)
        if not self._is_unbroken():
            await position.require_marks(self._log, measured.watermarks)
        self._accept(measured)

    async def _measure(self, before: Position) -> Measured:
        started = time.monotonic()
        try:
            return Measured(before, await self._log.inspect(self._topic), started)
        except RoundcastError:
            self.lose_sight()
            raise

    def _accept(self, measured: Measured) -> None:
        if measured.watermarks.unfit and not (self.measured and self.measured.watermarks.unfit):
            logger.error("%s", measured.watermarks.unfit)
        self.measured, self._seen_at = measured, time.monotonic()

    def _is_unbroken(self) -> bool:
        return time.monotonic() - self._seen_at < LONGEST_GAP_S
