"""Simulated boxing careers: invented boxers who debut, meet on Saturdays, and retire."""

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from roundcast.models.events import BoutCompleted, Corner, PriorRecord
from roundcast.simulation.names import invent_names, mens_names

LAST_SATURDAY = dt.date(2025, 12, 27)
WEEKS = 20 * 52
BOUTS_A_BOXER_A_WEEK = 2.5 / 52
MEAN_CAREER_BOUTS = 20
SMALLEST_DIVISION = 12
# Each with its typical height in centimetres. A small pool uses only the first few.
DIVISIONS = {
    "Welterweight": 175,
    "Lightweight": 172,
    "Heavyweight": 191,
    "Middleweight": 178,
    "Featherweight": 169,
    "Light Heavyweight": 182,
    "Bantamweight": 166,
    "Flyweight": 164,
}


@dataclass
class _SimulatedBoxer:
    name: str
    height_cm: int | None
    skill: float
    bouts_left: int
    unreported_record: PriorRecord | None

    def enter(self) -> Corner:
        """A feed gives a record once, when it first meets a boxer who has fought elsewhere."""
        record, self.unreported_record = self.unreported_record, None
        self.bouts_left -= 1
        return Corner(name=self.name, height_cm=self.height_cm, record=record)


def simulate_boxing(seed: int, pool: str = "pro", bouts: int = 2000) -> list[BoutCompleted]:
    """Twenty years of bouts, in the order that they were fought."""
    return list(islice(endless_bouts(seed, pool, bouts), bouts))


def endless_bouts(seed: int, pool: str, bouts: int) -> Iterator[BoutCompleted]:
    """The same bouts one at a time, and then more at the same pace."""
    random = Random(seed)
    names = _names(random)
    active = round(2 * bouts / WEEKS / BOUTS_A_BOXER_A_WEEK)
    divisions = list(DIVISIONS)[: max(1, active // SMALLEST_DIVISION)]
    size = max(SMALLEST_DIVISION, active // len(divisions))
    rosters = {name: [_debutant(random, names, name) for _ in range(size)] for name in divisions}
    for number in count(1):
        weeks_to_go = (bouts - number) * WEEKS // bouts
        division = random.choice(divisions)
        roster = rosters[division]
        seats = random.sample(range(size), 2)
        red, blue = (roster[seat] for seat in seats)
        yield BoutCompleted(
            sport="boxing",
            pool=pool,
            bout_id=f"b{number}",
            date=LAST_SATURDAY - dt.timedelta(weeks=weeks_to_go),
            order=number,
            red=red.enter(),
            blue=blue.enter(),
            division=division,
            **_outcome(random, red.skill - blue.skill),
        )
        for seat in seats:
            if not roster[seat].bouts_left:
                roster[seat] = _debutant(random, names, division)


def _names(random: Random) -> Iterator[str]:
    yield from mens_names(invent_names(random, 12_000))


def _debutant(random: Random, names: Iterator[str], division: str) -> _SimulatedBoxer:
    skill = random.gauss(0, 1)
    earlier = random.choice([0, random.randint(1, 15)])
    wins = sum(random.random() < _win_chance(skill + 1) for _ in range(earlier))
    return _SimulatedBoxer(
        name=next(names),
        height_cm=round(random.gauss(DIVISIONS[division], 4)) if random.random() < 0.9 else None,
        skill=skill,
        # The better boxers stay longer.
        bouts_left=max(1, round(random.gauss(MEAN_CAREER_BOUTS + 6 * skill, 8))),
        unreported_record=PriorRecord(wins=wins, losses=earlier - wins) if earlier else None,
    )


def _outcome(random: Random, red_edge: float) -> dict[str, Any]:
    luck = random.random()
    if luck < 0.01:
        return {"result": "no_contest", "method": None}
    if luck < 0.05:
        return {"result": "draw", "method": "decision"}
    result = "red" if random.random() < _win_chance(red_edge) else "blue"
    return {"result": result, "method": random.choice(["ko", "decision"])}


def _win_chance(edge: float) -> float:
    return 1 / (1 + math.exp(-1.5 * edge))
