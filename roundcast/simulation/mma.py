"""Simulated MMA careers: invented fighters who rise, contest belts, age and retire."""

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from roundcast.models.core.event import Event
from roundcast.models.events import BoutCompleted
from roundcast.simulation.names import invent_names, mens_names

LAST_DATE = dt.date(2025, 12, 13)
YEARS = 14
DIVISIONS = ("Bantamweight", "Lightweight", "Welterweight", "Heavyweight")
BOUTS_A_YEAR = 2.2
"""Of a typical fighter. With the number of bouts wanted, it sets the size of the roster."""
MIN_ROSTER = 8
PRIME_AGE, LAST_AGE = 29, 38
ROUND_SECONDS = 300


@dataclass
class _SimulatedMmaFighter:
    name: str
    born: dt.date
    talent: float
    reach_cm: float
    form: int = 0
    """Wins less losses, which is all that the matchmaker knows."""
    last_bout: dt.date = dt.date.min

    def age(self, date: dt.date) -> float:
        return (date - self.born).days / 365.25

    def strength(self, date: dt.date) -> float:
        return self.talent - 0.012 * (self.age(date) - PRIME_AGE) ** 2


class _Division:
    def __init__(self, name: str, size: int, random: Random, names: Iterator[str]) -> None:
        self.name, self._size, self._random, self._names = name, size, random, names
        self._roster: list[_SimulatedMmaFighter] = []
        self._champion: _SimulatedMmaFighter | None = None
        self._bouts = count(1)

    def next_bout(self, date: dt.date) -> dict[str, Any]:
        random = self._random
        while len(self._roster) < self._size:
            self._roster.append(self._debutant(date))
        # The belt is at stake about twice a year.
        for_belt = next(self._bouts) % max(2, round(self._size * BOUTS_A_YEAR / 4)) == 0
        pair = self._title_pair() if for_belt else self._ordinary_pair()
        red, blue = random.sample(pair, 2)
        bout = _fight(red, blue, date, 5 if for_belt else 3, random)
        winner, loser = (red, blue) if bout["result"] == "red" else (blue, red)
        winner.form, loser.form = winner.form + 1, loser.form - 1
        if for_belt:
            self._champion, loser.form = winner, loser.form // 2
        for fighter in pair:
            fighter.last_bout = date
        if loser.form <= -3 or loser.age(date) > LAST_AGE:
            self._roster.remove(loser)
        return bout | {"division": self.name, "title": "undisputed" if for_belt else "none"}

    def _title_pair(self) -> list[_SimulatedMmaFighter]:
        ranked = sorted(self._roster, key=lambda each: (each is self._champion, each.form))
        return ranked[-2:]

    def _ordinary_pair(self) -> list[_SimulatedMmaFighter]:
        """The best rested of a few, against the nearest in form of the rest."""
        few = self._random.sample(self._roster, MIN_ROSTER)
        few = [fighter for fighter in few if fighter is not self._champion]
        first, *others = sorted(few, key=lambda fighter: fighter.last_bout)[:4]
        return [first, min(others, key=lambda other: abs(other.form - first.form))]

    def _debutant(self, date: dt.date) -> _SimulatedMmaFighter:
        random = self._random
        return _SimulatedMmaFighter(
            name=next(self._names),
            born=date - dt.timedelta(days=random.randrange(22 * 365, 30 * 365)),
            talent=random.gauss(0, 0.8),
            reach_cm=round(random.gauss(174 + 7 * DIVISIONS.index(self.name), 5)),
        )


def simulate_mma(seed: int, pool: str = "demo", bouts: int = 1200) -> list[Event]:
    """Weekly cards over 14 years, in the order fought. The same seed gives the same events."""
    random = Random(seed)
    size = max(MIN_ROSTER, round(2 * bouts / (YEARS * BOUTS_A_YEAR * len(DIVISIONS))))
    names = mens_names(invent_names(random, bouts + size * len(DIVISIONS)))
    divisions = [_Division(name, size, random, names) for name in DIVISIONS]
    weeks = min(YEARS * 52, 3 * bouts)
    events: list[Event] = []
    for number in range(1, bouts + 1):
        date = LAST_DATE - dt.timedelta(weeks=(bouts - number) * weeks // bouts)
        identity = {"sport": "mma", "pool": pool, "bout_id": f"m{number}", "order": number}
        bout = divisions[number % len(divisions)].next_bout(date)
        events.append(BoutCompleted.model_validate(identity | bout))
    return events


def _fight(
    red: _SimulatedMmaFighter,
    blue: _SimulatedMmaFighter,
    date: dt.date,
    scheduled: int,
    random: Random,
) -> dict[str, Any]:
    lead = red.strength(date) - blue.strength(date) + random.gauss(0, 1.1)
    ending: dict[str, Any]
    if random.random() < 0.3 + 0.15 * abs(lead):
        seconds = random.randrange(20, scheduled * ROUND_SECONDS)
        ending = {"method": random.choices(("ko", "submission"), (3, 2))[0]}
    else:
        seconds = scheduled * ROUND_SECONDS
        ending = {"method": "decision", "decision": "split" if abs(lead) < 0.3 else "unanimous"}
    knockout = ending["method"] == "ko"
    return ending | {
        "date": date,
        "red": _corner(red, lead, seconds, knockout, random),
        "blue": _corner(blue, -lead, seconds, knockout, random),
        "result": "red" if lead > 0 else "blue",
        "rounds": math.ceil(seconds / ROUND_SECONDS),
        "duration_seconds": seconds,
    }


def _corner(
    fighter: _SimulatedMmaFighter, lead: float, seconds: int, knockout: bool, random: Random
) -> dict[str, Any]:
    edge = math.tanh(lead / 2)
    attempted = round(seconds / 60 * random.uniform(5, 10) * (1 + 0.3 * edge))
    landed = round(attempted * (random.uniform(0.38, 0.52) + 0.12 * edge))
    shots = round(seconds / ROUND_SECONDS * random.uniform(0, 2.5))
    stats = {
        "strikes_landed": landed,
        "strikes_attempted": attempted,
        "head_strikes_landed": round(landed * random.uniform(0.5, 0.75)),
        "knockdowns": int(knockout and lead > 0),
        "takedowns": sum(random.random() < 0.38 + 0.3 * edge for _ in range(shots)),
        "takedowns_attempted": shots,
        "control_seconds": round(seconds * random.uniform(0, 0.4) * (1 + edge)),
    }
    return {
        "name": fighter.name,
        "born": fighter.born,
        "reach_cm": fighter.reach_cm,
        "stats": stats,
    }
