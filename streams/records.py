"""From a record on a topic to an event, or to the reason why it is none."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter

from roundcast.errors import BadInput, Problem
from roundcast.models.bout_events import BoutEvent
from roundcast.models.events import Event, check_not_ahead, parse_event
from roundcast.models.service_views import Reject
from roundcast.streams.log import Extent, Log, Record, read_through
from roundcast.streams.topics import Topic

Arrival = tuple[Record, Event]

_EPOCH = dt.datetime.fromtimestamp(0, dt.UTC)


@dataclass
class Sorted:
    """Records sorted into each unit's events, and the rejects by their name in that listing."""

    topic: Topic
    namespace: str
    units: defaultdict[str, list[Arrival]] = field(default_factory=lambda: defaultdict(list))
    rejects: dict[str, Reject] = field(default_factory=dict)

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            try:
                event = accept(record, self.topic)
            except BadInput as error:
                self._reject(record, "; ".join(map(str, error.problems[:3])))
            else:
                self.units[event.unit].append((record, event))

    def _reject(self, record: Record, cause: str) -> None:
        appended_ms, partition, offset, _ = record
        self.rejects[f"{appended_ms:015}/{self.topic}/{partition:05}/{offset:019}"] = {
            "topic": self.topic.within(self.namespace),
            "partition": partition,
            "offset": offset,
            "at": iso_time(appended_ms),
            "cause": cause,
        }


def accept(record: Record, topic: Topic) -> Event:
    """Judged by the record alone, so that every pass over the log decides the same."""
    if record.value is None:
        raise BadInput([Problem(None, None, "the record's value is null")])
    event = parse_event(record.value)
    is_bout = BoutEvent in type(event).__mro__  # pydantic makes a failing isinstance slow.
    if is_bout != (topic is Topic.BOUTS):
        cause = f"{event.type} belongs on the {Topic.of(event.unit)} topic"
        raise BadInput([Problem(None, "type", cause)])
    if is_bout:
        check_not_ahead(event, moment(record.appended_ms).date())
    return event


async def read_events(log: Log, extent: Extent, topic: Topic, within: str = "") -> list[Arrival]:
    """A topic's accepted events in the order that they were appended, or only one unit's."""
    arrivals = []
    async for batch in read_through(log, extent):
        batch_events = Sorted(topic, namespace="")
        batch_events.add(batch.records)
        for unit, of_unit in batch_events.units.items():
            if within in ("", unit):
                arrivals += of_unit
    return sorted(arrivals, key=itemgetter(0))


def moment(time_ms: int) -> dt.datetime:
    return _EPOCH + dt.timedelta(milliseconds=time_ms)


def iso_time(time_ms: int) -> str:
    return moment(time_ms).isoformat(timespec="milliseconds").replace("+00:00", "Z")
