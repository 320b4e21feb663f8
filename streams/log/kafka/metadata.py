"""A topic's id and partitions. aiokafka stops at version 5 of this request; the id came in 10."""

import uuid
from typing import Any, NamedTuple

from aiokafka import AIOKafkaClient, errors
from aiokafka.protocol.api import Request, RequestStruct, Response
from aiokafka.protocol.types import (
    Boolean,
    CompactArray,
    CompactString,
    Int16,
    Int32,
    Int64,
    Schema,
    TaggedFields,
)

from roundcast.streams.log.kafka.rights import topic_error

TOO_OLD = "Roundcast needs topic ids, which came with Metadata v10 in Kafka 2.8"

_TEXT = CompactString("utf-8")
_UUID = Schema(("high", Int64), ("low", Int64))
_NODES = CompactArray(Int32)
_TAGS = ("tags", TaggedFields)
_BROKER = (("node", Int32), ("host", _TEXT), ("port", Int32), ("rack", _TEXT), _TAGS)
_PARTITION = (
    *(("error", Int16), ("partition", Int32), ("leader", Int32), ("leader_epoch", Int32)),
    *(("replicas", _NODES), ("in_sync", _NODES), ("offline", _NODES), _TAGS),
)
_TOPIC = (
    *(("error", Int16), ("name", _TEXT), ("id", _UUID), ("internal", Boolean)),
    *(("partitions", CompactArray(*_PARTITION)), ("operations", Int32), _TAGS),
)


class _ResponseV10(Response):  # type: ignore[misc]
    API_KEY = 3
    API_VERSION = 10
    SCHEMA = Schema(
        ("throttle_ms", Int32),
        ("brokers", CompactArray(*_BROKER)),
        ("cluster", _TEXT),
        ("controller", Int32),
        ("topics", CompactArray(*_TOPIC)),
        ("operations", Int32),
        _TAGS,
    )


class _RequestV10(RequestStruct):  # type: ignore[misc]
    API_KEY = 3
    API_VERSION = 10
    FLEXIBLE_VERSION = True
    RESPONSE_TYPE = _ResponseV10
    SCHEMA = Schema(
        ("topics", CompactArray(("id", _UUID), ("name", _TEXT), _TAGS)),
        ("create_missing", Boolean),
        ("with_cluster_operations", Boolean),
        ("with_topic_operations", Boolean),
        _TAGS,
    )


class _Request(Request[_RequestV10]):  # type: ignore[misc]
    API_KEY = 3

    def __init__(self, topic: str) -> None:
        self._topic = topic

    def prepare(self, versions: dict[int, tuple[int, int]]) -> Any:
        _oldest, newest = versions[self.API_KEY]
        if newest < _RequestV10.API_VERSION:
            raise errors.IncompatibleBrokerVersion(TOO_OLD)
        return super().prepare(versions)

    def build(self, request_struct_class: type[_RequestV10]) -> _RequestV10:
        return request_struct_class([((0, 0), self._topic, {})], False, False, False, {})


class TopicMetadata(NamedTuple):
    identity: str
    leaders: dict[int, int]
    """The leading broker of each partition."""


async def topic_metadata(client: AIOKafkaClient, topic: str) -> TopicMetadata | None:
    """None if there is no such topic. Asking never creates it."""
    response = await client.send(client.get_random_node(), _Request(topic))
    ((code, _name, halves, _internal, partitions, *_),) = response.topics
    if code == errors.UnknownTopicOrPartitionError.errno:
        return None
    if code:
        raise topic_error(code, "Describe", topic)
    identity = uuid.UUID(bytes=b"".join(half.to_bytes(8, signed=True) for half in halves))
    return TopicMetadata(str(identity), {row[1]: row[2] for row in partitions})
