"""Short ways to write bouts, and a pool that takes them a step at a time."""

import datetime as dt
from collections import Counter

import orjson

from roundcast.models.boxing import BoxingFold, BoxingParameters
from roundcast.models.core.draft import Draft
from roundcast.models.events import BoutCompleted, BoutVoided
from roundcast.models.parameters import Parameters
from roundcast.models.rules import Rules
from roundcast.models.scoring import score

POOL = "boxing/pro"


def day(number):
    return dt.date(2000, 1, 1) + dt.timedelta(days=number)


def boxer(name, *record, **fields):
    if record:
        fields["record"] = dict(zip(("wins", "losses", "draws"), record, strict=False))
    return {"name": name, **fields}


def bout(date, red, blue, result="red", **fields):
    red, blue = (boxer(corner) if isinstance(corner, str) else corner for corner in (red, blue))
    date = day(date) if isinstance(date, int) else date
    fields.setdefault("bout_id", f"{date} {red['name']} {blue['name']}")
    return BoutCompleted(
        sport="boxing", pool="pro", date=date, red=red, blue=blue, result=result, **fields
    )


def void(bout_id):
    return BoutVoided(sport="boxing", pool="pro", bout_id=bout_id)


def career(name, opponents, start=0, **fields):
    """A win a day, each over a new opponent with the given record."""
    return [
        bout(start + number, name, boxer(f"{name} foe {start + number}", *record), **fields)
        for number, record in enumerate(opponents)
    ]


def views_of(events, as_of=None, **parameters):
    rules = Rules(parameters=Parameters(boxing=BoxingParameters(**parameters)), as_of=as_of)
    views = score(events, rules)
    return {path: view for path, view in views.items() if path.startswith(POOL)}


def profile(events, boxer_id="ana", **options):
    return views_of(events, **options)[f"{POOL}/athletes/{boxer_id}"]


class LivePool(Draft):
    """Like a worker that restarts after every step: only what was encoded is remembered."""

    def __init__(self, **parameters):
        self.standing = {}
        super().__init__(POOL, lambda ids: [(key, [self.standing[key]]) for key in ids])
        self.fold = BoxingFold(BoxingParameters(**parameters))
        self.reads = Counter()
        self.written_bytes = 0
        self.shown = []
        self._cache = {}
        self._dirty = set()

    def get(self, state_store, key):
        if (state_store, key) not in self._cache:
            self.reads[state_store.name] += 1
            raw = super().get(state_store, key)
            self._cache[state_store, key] = None if raw is None else state_store.decode(raw)
        return self._cache[state_store, key]

    def put(self, state_store, key, value):
        self._cache[state_store, key] = value
        self._dirty.add((state_store, key))

    def everything(self, state_store):
        keys = {
            *self.state_stores[state_store],
            *(key for owner, key in self._dirty if owner is state_store),
        }
        return {key: value for key in keys if (value := self.get(state_store, key)) is not None}

    def show(self, path, view):
        self.shown.append(path.removeprefix(f"{POOL}/"))
        super().show(path, view and orjson.loads(orjson.dumps(view)))

    def publish(self, *events):
        self.standing |= {event.bout_id: event for event in events}
        self._step(self.fold.update, list({event.bout_id: None for event in events}))

    def follow_up_once(self, choice=0):
        task = sorted(self.tasks)[choice % len(self.tasks)]
        del self.tasks[task]
        self._step(self.fold.follow_up, task)

    def idle(self):
        while self.tasks:
            self.follow_up_once()
        return self.views

    def _step(self, step, argument):
        self.reads, self.written_bytes, self.shown = Counter(), 0, []
        step(self, argument)
        for state_store, key in self._dirty:
            value = self._cache[state_store, key]
            raw = None if value is None else state_store.encode(value)
            self.written_bytes += len(raw or b"")
            super().put(state_store, key, raw)
        self._cache, self._dirty = {}, set()
