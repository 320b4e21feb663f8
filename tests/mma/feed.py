"""Bouts made to order, and a pool that takes them as the service does."""

import datetime as dt
from itertools import count

from roundcast.models.core.draft import Draft
from roundcast.models.events import BoutCompleted, BoutVoided, PersonMerged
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


def merge(athlete_id, into):
    return PersonMerged(sport="mma", pool="test", id=athlete_id, into=into)


def views_of(events, as_of=None, **parameters):
    rules = Rules(parameters=Parameters(mma=MmaParameters(**parameters)), as_of=as_of)
    return {path: view for path, view in score(events, rules).items() if path.startswith("mma/")}


def profile_of(events, athlete="a", **parameters):
    return views_of(events, **parameters)[f"{POOL}/athletes/{athlete}"]


def snapshots_of(events, athlete="a", **parameters):
    return views_of(events, **parameters)[f"{POOL}/athletes/{athlete}/history"]["snapshots"]


class LivePool:
    """Between batches, its state goes through its stored form."""

    def __init__(self, **parameters):
        self._fold = MmaFold(MmaParameters(**parameters))
        self._facts = {}
        self.read = []
        self.aggregate = Draft(POOL, self._read)

    @property
    def views(self):
        return self.aggregate.views

    def take(self, *events):
        for event in events:
            self._facts.setdefault(event.subject, {})[event.fact] = event
        self.read.clear()
        self.aggregate.settle(self._fold, list({event.subject: None for event in events}))
        for state_store, values in self.aggregate.state_stores.items():
            values |= {
                key: state_store.decode(state_store.encode(value)) for key, value in values.items()
            }

    def _read(self, subjects):
        for subject in subjects:
            self.read.append(subject)
            yield subject, list(self._facts[subject].values())
