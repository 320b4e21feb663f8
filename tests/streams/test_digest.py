"""`verify` checks the views that hold times of appends, and keeps them out of its digest."""

import orjson

from roundcast.models.codec import dump_event
from roundcast.models.rules import Rules
from roundcast.streams.admin.logged_records import fold_arrivals
from roundcast.streams.admin.verifying import Verdict
from roundcast.streams.log import Record
from roundcast.streams.state import Changes
from tests.streams.feeds import as_events, result, schedule

SEASON = "seasons/2026"


def shown(appended_ms):
    events = enumerate(as_events(schedule(), result(1)))
    arrivals = [(Record(appended_ms, 0, at, dump_event(event)), event) for at, event in events]
    views = Changes().redone(fold_arrivals(SEASON, arrivals, Rules()), shown=()).shown()
    return {name: orjson.dumps(view) for name, view in views.items()}


def test_the_same_events_at_another_time_give_the_same_digest():
    first, second = Verdict(), Verdict()
    first.compare(SEASON, shown(1000), stored=shown(1000))
    second.compare(SEASON, shown(2000), stored=shown(1000))
    assert (first.digest, first.differences) == (second.digest, [])
    assert [one.partition(":")[0] for one in second.differences] == [
        f"_/activity {SEASON}",
        f"_/activity/{SEASON}",
    ]
