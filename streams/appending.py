"""From events to messages on the log."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from roundcast.models.events import Event, dump_event
from roundcast.streams.log import Log, Message
from roundcast.streams.topics import Topic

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
        key = unquote(event.unit.removeprefix("seasons/")).encode()
        by_topic[Topic.of(event.unit)].append(Message(key, dump_event(event)))
    return by_topic
