"""Era adjustment: a differential is judged against how far apart fighters then tended to be."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field

from roundcast.models.careers import division_key
from roundcast.models.core.aggregate import state_store
from roundcast.models.events import BoutCompleted
from roundcast.models.mma.goat.dominance import Differentials
from roundcast.models.mma.journal import Journal
from roundcast.models.mma.parameters import Eras

# Squares are summed as whole numbers of this fraction, so that a long sum loses no digit.
_GRAIN = 2.0**-80


def _zeros() -> list[int]:
    return [0] * len(Differentials._fields)


@dataclass(slots=True)
class _Samples:
    """Each differential's samples in one era, or in one division of it."""

    day: int = 0
    counts: list[int] = field(default_factory=_zeros)
    squares: list[int] = field(default_factory=_zeros)
    spreads: list[float] = field(default_factory=list)
    """The root mean squares from before `day`. 0 where there were too few samples."""

    def open(self, day: int, min_samples: int) -> None:
        if day > self.day:
            self.day = day
            self.spreads = [
                math.sqrt(squares * _GRAIN / count) if count >= min_samples else 0.0
                for count, squares in zip(self.counts, self.squares, strict=True)
            ]

    def add(self, lead: Differentials) -> None:
        for index, value in enumerate(lead):
            if value is not None:
                self.counts[index] += 1
                self.squares[index] += int(value * value / _GRAIN)


SAMPLES = state_store("era samples", _Samples)


def era_groups(bout: BoutCompleted, eras: Eras) -> list[str]:
    """The groups that a bout is a sample of, the narrowest first."""
    era, division = str(bisect_right(eras.starts, bout.date.year)), division_key(bout.division)
    return [f"{era}/{division}", era] if division else [era]


def adjust(
    journal: Journal, lead: Differentials, groups: list[str], day: int, eras: Eras
) -> Differentials:
    """Scale by the spreads of earlier dates, and become a sample for later ones."""
    spreads = []
    for group in groups:
        sample = journal.get(SAMPLES, group) or _Samples()
        sample.open(day, eras.min_samples)
        sample.add(lead)
        journal.put(SAMPLES, group, sample)
        spreads.append(sample.spreads)
    references = eras.strikes, eras.knockdowns, eras.takedowns, eras.accuracy
    strikes, knockdowns, takedowns, accuracy = [
        reference / (narrow or wide or reference)
        for reference, narrow, wide in zip(references, spreads[0], spreads[-1], strict=True)
    ]
    return Differentials(
        lead.strikes * strikes,
        lead.knockdowns * knockdowns,
        lead.takedowns * takedowns,
        None if lead.accuracy is None else lead.accuracy * accuracy,
    )
