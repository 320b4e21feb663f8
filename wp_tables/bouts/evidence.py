"""What the public knows of a round. Every margin and lead is red's less blue's."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import median
from typing import NamedTuple

# How each figure is measured. The tenth strike of a round says less than the first.
SCALES: dict[str, Callable[[float], float]] = {
    "control_seconds": lambda seconds: seconds / 60,
    "strikes_landed": sqrt,
    "head_strikes_landed": sqrt,
    "strikes_attempted": sqrt,
    "takedowns": sqrt,
    "submission_attempts": sqrt,
}
NO_FIGURES = (None,) * len(SCALES)


class Evidence(NamedTuple):
    """One round. The default says only that it was fought."""

    official: tuple[int | None, ...] = ()
    """Each judge's margin, or None for a missing card. Empty if all are missing."""
    unofficial: int | None = None
    knockdowns: int | None = None
    figures: tuple[float | None, ...] = NO_FIGURES
    """Red's lead in each of `SCALES`, or None where it is unknown."""
    deductions: int = 0
    """The points taken from blue, less those taken from red."""

    @property
    def panel_margin(self) -> int:
        """The middle one of the official cards."""
        return int(median(margin for margin in self.official if margin is not None))

    def as_broadcast(self) -> "Evidence":
        """As a table is fitted and judged: without the official cards, if anything stands in."""
        has_stand_in = self.unofficial is not None or self.figures != NO_FIGURES
        return self._replace(official=()) if has_stand_in else self


def official_lead(rounds: Sequence[Evidence]) -> int:
    """The middle judge's lead on the official cards, whose sign is the majority's verdict.

    A missing card is taken to agree with the others of its round.
    """
    cards = [
        [one.panel_margin if margin is None else margin for margin in one.official]
        for one in rounds
        if one.official
    ]
    return int(median(map(sum, zip(*cards, strict=True)))) if cards else 0
