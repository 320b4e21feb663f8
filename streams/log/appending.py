"""From events to messages on the log."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from roundcast.models.codec import dump_event
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.projections import projection_of
from roundcast.streams.log.contract import Log, Message

# Encoding more events than this would hold up the event loop.
ENCODE_INLINE = 100


async def append_events(log: Log, namespace: str, events: Sequence[Event]) -> None:
    """Keyed by unit, so that one season or pool keeps to one partition and one agent."""
    is_few = len(events) <= ENCODE_INLINE
    by_topic = _messages(events) if is_few else await asyncio.to_thread(_messages, events)
    for topic, messages in by_topic.items():
        await log.append(topic.within(namespace), messages)


def _messages(events: Sequence[Event]) -> dict[Topic, list[Message]]:
    by_topic = defaultdict(list)
    for event in events:
        projection = projection_of(event.unit)
        key = projection.key(event.unit).encode()
        by_topic[projection.topic].append(Message(key, dump_event(event)))
    return by_topic
