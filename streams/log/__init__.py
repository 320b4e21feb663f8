"""The log's contract, and events on it. `kafka` and `sqlite` provide it, by way of `wiring`."""

from roundcast.streams.log.appending import append_events
from roundcast.streams.log.contract import (
    SILENCE_LIMIT_S,
    Batch,
    Log,
    Message,
    Offsets,
    Reader,
    Record,
    Watermarks,
    read_through,
)
from roundcast.streams.log.records import (
    Arrival,
    EventBatch,
    accept,
    iso_time,
    moment,
    read_arrivals,
    validate,
)

__all__ = [
    "SILENCE_LIMIT_S",
    "Arrival",
    "Batch",
    "EventBatch",
    "Log",
    "Message",
    "Offsets",
    "Reader",
    "Record",
    "Watermarks",
    "accept",
    "append_events",
    "iso_time",
    "moment",
    "read_arrivals",
    "read_through",
    "validate",
]
