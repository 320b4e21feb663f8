"""Kafka says only that a request was not authorized. These name the right that it needed."""

from collections.abc import Iterable

from aiokafka import AIOKafkaClient, errors
from aiokafka.client import CoordinationType
from aiokafka.protocol.fetch import FetchRequest


class MissingRight(errors.KafkaError):  # type: ignore[misc]
    def __init__(self, right: str, resource: str) -> None:
        super().__init__(right, resource)

    def __str__(self) -> str:
        return " on ".join(self.args)


def topic_error(code: int, right: str, topic: str) -> Exception:
    """The error with this code, for a request that needs this right."""
    if code == errors.TopicAuthorizationFailedError.errno:
        return MissingRight(right, f"topic {topic}")
    error: Exception = errors.for_code(code)(topic)
    return error


def in_reading(error: errors.KafkaError) -> MissingRight:
    """A consumer needs Read for all that it does, on its topics and on its group."""
    kind = "group" if isinstance(error, errors.GroupAuthorizationFailedError) else "topic"
    return MissingRight("Read", f"{kind} {error.args[0]}")


async def require_reading(client: AIOKafkaClient, topics: Iterable[str], group: str) -> None:
    """Ask before joining. A member that may not read would still be given partitions."""
    try:
        await _try_reading(client, topics, group)
    except errors.GroupAuthorizationFailedError:
        raise MissingRight("Read", f"group {group}") from None
    except errors.KafkaError as error:
        if not error.retriable:  # The consumer waits those out by itself.
            raise


async def _try_reading(client: AIOKafkaClient, topics: Iterable[str], group: str) -> None:
    # Any broker will do: it checks the right before it looks for the partition.
    nothing = FetchRequest(0, 0, 0, 0, [(topic, [(0, 0, 0)]) for topic in topics])
    for topic, ((_, code, *_),) in (await client.send(client.get_random_node(), nothing)).topics:
        if code == errors.TopicAuthorizationFailedError.errno:
            raise MissingRight("Read", f"topic {topic}")
    await client.coordinator_lookup(CoordinationType.GROUP, group)
