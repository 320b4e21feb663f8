"""One bout's Dominance, from its statistics."""

from typing import NamedTuple

from roundcast.models.careers import scale
from roundcast.models.events import BoutCompleted, BoutStats
from roundcast.models.mma.goat.blend import blend


class Differentials(NamedTuple):
    """Red's lead over blue."""

    strikes: float
    """A round."""
    knockdowns: float
    takedowns: float
    """A round."""
    accuracy: float | None
    """None unless both attempted a strike."""

    def for_blue(self) -> "Differentials":
        accuracy = None if self.accuracy is None else -self.accuracy
        return Differentials(-self.strikes, -self.knockdowns, -self.takedowns, accuracy)


def differentials_of(bout: BoutCompleted) -> Differentials | None:
    """None unless the bout has statistics: its rounds, and both corners' counts."""
    red, blue, rounds = bout.red.stats, bout.blue.stats, bout.rounds
    if red is None or blue is None or rounds is None:
        return None
    red_accuracy, blue_accuracy = _accuracy(red), _accuracy(blue)
    return Differentials(
        (red.strikes_landed - blue.strikes_landed) / rounds,
        red.knockdowns - blue.knockdowns,
        (red.takedowns - blue.takedowns) / rounds,
        None if red_accuracy is None or blue_accuracy is None else red_accuracy - blue_accuracy,
    )


def bout_dominance(lead: Differentials, own: BoutStats, opponent: BoutStats) -> float:
    control, allowed = _control_share(own, opponent), _accuracy(opponent)
    return blend(
        (30, scale(lead.strikes, -10, 15)),
        (15, scale(lead.knockdowns, -0.5, 1)),
        (15, scale(lead.takedowns, -1, 2)),
        (15, None if control is None else scale(control, 0.20, 0.80)),
        (10, None if lead.accuracy is None else scale(lead.accuracy, -0.15, 0.20)),
        (15, None if allowed is None else scale(1 - allowed, 0.35, 0.70)),
    )


def _accuracy(stats: BoutStats) -> float | None:
    return stats.strikes_landed / stats.strikes_attempted if stats.strikes_attempted else None


def _control_share(own: BoutStats, opponent: BoutStats) -> float | None:
    if own.control_seconds is None or opponent.control_seconds is None:
        return None
    both = own.control_seconds + opponent.control_seconds
    return own.control_seconds / both if both else None
