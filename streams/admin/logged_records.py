"""A topic's records by aggregate, read only as far as they are needed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from roundcast.models.core.draft import Draft
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.core.versions import current_versions
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_aggregate
from roundcast.models.service_views import Reject
from roundcast.streams.log import Arrival, Log, Offsets, Record, accept, read_through, validate
from roundcast.streams.state import Facts, appends_in
from roundcast.streams.store import Keys


class LoggedRecords:
    def __init__(self, log: Log, keys: Keys, topic: Topic) -> None:
        self.aggregates: defaultdict[str, list[Record]] = defaultdict(list)
        self.rejects: list[Reject] = []
        self._log, self._keys, self._topic = log, keys, topic
        self._cursors: dict[int, int] = {}

    async def read_to(self, ends: Offsets | None) -> None:
        """With None, to the topic's end."""
        if ends is not None and all(self._cursors.get(p, 0) >= end for p, end in ends.items()):
            return
        watermarks = await self._log.inspect(self._topic.within(self._keys.namespace))
        wanted = replace(watermarks, ends=ends or watermarks.ends)
        async for batch in read_through(self._log, wanted, self._cursors):
            records = validate(batch, self._topic, self._keys.namespace)
            self.rejects += records.rejects
            for aggregate, arrivals in records.aggregates.items():
                self.aggregates[aggregate] += (record for record, _ in arrivals)

    def events(self, aggregate: str, ends: Offsets | None = None) -> list[Event]:
        return [event for _, event in self.arrivals(aggregate, ends)]

    def arrivals(self, aggregate: str, ends: Offsets | None) -> list[Arrival]:
        """In log order: all that have been read, or only those before these offsets."""
        return [
            (record, accept(record, self._topic))
            for record in sorted(self.aggregates.get(aggregate, ()))
            if ends is None or record.offset < ends.get(record.partition, 0)
        ]


def fold_arrivals(aggregate: str, arrivals: Sequence[Arrival], rules: Rules) -> Draft:
    """The plain fold of one aggregate's records, in log order, told when each was appended."""
    timed: defaultdict[str, Facts] = defaultdict(Facts)
    for record, event in arrivals:
        timed[event.subject].take(record, event)
    subjects = current_versions(event for _, event in arrivals).get(aggregate, {})
    return fold_aggregate(
        aggregate, subjects, rules, lambda subject: appends_in(timed[subject].encode())
    )
