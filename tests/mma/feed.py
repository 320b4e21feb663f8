"""Bouts made to order, and a pool that takes them as the service does."""

import datetime as dt
from itertools import count

from roundcast.models.core.draft import Draft
from roundcast.models.core.unit import StartOver
from roundcast.models.events import BoutCompleted, BoutVoided
from roundcast.models.mma import MmaFold, MmaParameters
from roundcast.models.parameters import Parameters
from roundcast.models.rules import Rules
from roundcast.models.scoring import score

POOL = "mma/test"
START = dt.date(2020, 1, 1)
_numbers = count()


def fighter(name, rating=None, stats=None, **fields):
    """`stats` is strikes landed and attempted, knockdowns, takedowns, and any of the rest."""
    names = "strikes_landed strikes_attempted knockdowns takedowns takedowns_attempted"
    names = [*names.split(), "control_seconds", "head_strikes_landed"]
    counts = stats and dict(zip(names, stats, strict=False))
    return {"name": name, "rating": rating, "stats": counts, **fields}


def bout(day, red, blue=None, result="red", **fields):
    """Without a blue corner, against a stranger."""
    number = next(_numbers)
    red, blue = (
        fighter(corner) if isinstance(corner, str) else corner
        for corner in (red, blue or f"stranger {number}")
    )
    date = START + dt.timedelta(days=day)
    fields = {"bout_id": f"{number:06}", "red": red, "blue": blue, "result": result} | fields
    return BoutCompleted(sport="mma", pool="test", date=date, **fields)


def void(bout_id):
    return BoutVoided(sport="mma", pool="test", bout_id=bout_id)


def views_of(events, as_of=None, **parameters):
    rules = Rules(parameters=Parameters(mma=MmaParameters(**parameters)), as_of=as_of)
    return {path: view for path, view in score(events, rules).items() if path.startswith("mma/")}


def card_of(events, athlete="a", **parameters):
    return views_of(events, **parameters)[f"{POOL}/athletes/{athlete}"]


def snapshots_of(events, athlete="a", **parameters):
    return views_of(events, **parameters)[f"{POOL}/athletes/{athlete}/history"]["snapshots"]


class LivePool:
    """Between batches, its state goes through its stored form."""

    def __init__(self, **parameters):
        self._fold = MmaFold(MmaParameters(**parameters))
        self._facts = {}
        self.read = []
        self.refolds = 0
        self._unit = Draft(POOL, self._read)

    @property
    def views(self):
        return self._unit.views

    def take(self, *events):
        self._facts |= {event.bout_id: event for event in events}
        self.read.clear()
        try:
            self._unit.settle(self._fold, list({event.bout_id: None for event in events}))
        except StartOver:
            self.refolds += 1
            self._unit = Draft(POOL, self._read)
            self._unit.settle(self._fold, list(self._facts))
        for shelf, values in self._unit.shelves.items():
            values |= {key: shelf.decode(shelf.encode(value)) for key, value in values.items()}

    def _read(self, bout_ids):
        for bout_id in bout_ids:
            self.read.append(bout_id)
            yield bout_id, [self._facts[bout_id]]
