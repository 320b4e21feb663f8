"""The built-in Fight IQ: how efficiently a fighter strikes and wrestles, and stops both."""

from dataclasses import dataclass, field

from roundcast.models.careers import scale
from roundcast.models.events import BoutStats
from roundcast.models.mma.goat.blend import blend
from roundcast.models.mma.ratings.rating import USUAL_ACCURACY

STRIKING_WEIGHT, WRESTLING_WEIGHT = 30, 20
# The UFC's average scores 50. A career begins with some attempts at that average.
STRIKE_RANGE, PADDING_STRIKES = 0.15, 50
USUAL_TAKEDOWN_ACCURACY, TAKEDOWN_RANGE, PADDING_TAKEDOWNS = 0.38, 0.30, 5


@dataclass(slots=True)
class Attempts:
    landed: int = 0
    attempted: int = 0

    def add(self, landed: int, attempted: int | None) -> None:
        if attempted is not None:
            self.landed += landed
            self.attempted += attempted

    def score(self, usual: float, to_hundred: float, padding: int) -> float | None:
        """50 at the usual rate and 100 at `to_hundred` beyond it. None with no attempt."""
        if not self.attempted:
            return None
        rate = (self.landed + usual * padding) / (self.attempted + padding)
        return scale(rate, usual - to_hundred, usual + to_hundred)


@dataclass(slots=True)
class Efficiency:
    """Totals over a fighter's bouts with statistics."""

    bouts: int = 0
    strikes_for: Attempts = field(default_factory=Attempts)
    strikes_against: Attempts = field(default_factory=Attempts)
    takedowns_for: Attempts = field(default_factory=Attempts)
    takedowns_against: Attempts = field(default_factory=Attempts)

    def add(self, own: BoutStats, opponent: BoutStats) -> None:
        self.bouts += 1
        self.strikes_for.add(own.strikes_landed, own.strikes_attempted)
        self.strikes_against.add(opponent.strikes_landed, opponent.strikes_attempted)
        self.takedowns_for.add(own.takedowns, own.takedowns_attempted)
        self.takedowns_against.add(opponent.takedowns, opponent.takedowns_attempted)

    def fight_iq(self, min_bouts: int) -> float | None:
        if self.bouts < min_bouts:
            return None
        strikes, takedowns = USUAL_ACCURACY, USUAL_TAKEDOWN_ACCURACY
        scores = (
            self.strikes_for.score(strikes, STRIKE_RANGE, PADDING_STRIKES),
            self.strikes_against.score(strikes, -STRIKE_RANGE, PADDING_STRIKES),
            self.takedowns_for.score(takedowns, TAKEDOWN_RANGE, PADDING_TAKEDOWNS),
            self.takedowns_against.score(takedowns, -TAKEDOWN_RANGE, PADDING_TAKEDOWNS),
        )
        if scores.count(None) == len(scores):
            return None
        weights = STRIKING_WEIGHT, STRIKING_WEIGHT, WRESTLING_WEIGHT, WRESTLING_WEIGHT
        return blend(*zip(weights, scores, strict=True))
