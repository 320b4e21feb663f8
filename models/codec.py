"""Any event, to and from the JSON that the log holds."""

import datetime as dt
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

import orjson
from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from roundcast.errors import BadInput, Problem, TooLarge
from roundcast.models.core.event import Event
from roundcast.models.events import (
    BoutCompleted,
)
from roundcast.models.projections import event_types

MAX_EVENT_BYTES = 64 * 1024
# Time zones put an honest date up to a day ahead of the publisher's clock.
MAX_DAYS_AHEAD = 2


@cache
def event_adapter() -> TypeAdapter[Event]:
    any_event: Any = reduce(or_, event_types())
    return TypeAdapter(Annotated[any_event, Field(discriminator="type")])


def parse_event(raw: bytes, position: str | None = None) -> Event:
    """Read one JSON object, or raise `BadInput` with every field that is wrong."""
    if len(raw) > MAX_EVENT_BYTES:
        cause = f"the event is {len(raw):,} bytes, and the limit is {MAX_EVENT_BYTES:,} (64 KiB)"
        raise TooLarge([Problem(position, None, cause)])
    try:
        event: Event = event_adapter().validator.validate_json(raw)
    except ValidationError as error:
        raise BadInput([_problem(position, detail) for detail in error.errors()]) from None
    return event


def dump_event(event: Event) -> bytes:
    """The shortest JSON that reads back as this event."""
    return orjson.dumps({"type": event.type} | event.model_dump(exclude_defaults=True))


def check_not_ahead(event: Event, published: dt.date, position: str | None = None) -> None:
    """A mistyped year would move the pool's date, and retire every other athlete in it."""
    if isinstance(event, BoutCompleted) and (event.date - published).days > MAX_DAYS_AHEAD:
        cause = f"{event.date} is more than {MAX_DAYS_AHEAD} days after publication ({published})"
        raise BadInput([Problem(position, "date", cause)])


def _problem(position: str | None, detail: ErrorDetails) -> Problem:
    context = detail.get("ctx", {})
    # The first part of a location is the event's type.
    field = ".".join(map(str, detail["loc"][1:])) or None
    tag = f"{field}.type" if field else "type"
    match detail["type"]:
        case "json_invalid":
            return Problem(position, None, f"not valid JSON: {context['error']}")
        case "union_tag_not_found":
            return Problem(position, tag, "is required")
        case "union_tag_invalid":
            cause = f"must be one of {context['expected_tags']}, not {_brief(context['tag'])}"
            return Problem(position, tag, cause)
        case "missing":
            return Problem(position, field, "is required")
        case _ if not detail["loc"]:
            return Problem(position, None, f"must be a JSON object, not {_brief(detail['input'])}")
    cause = detail["msg"].removeprefix("Value error, ").replace("Input should", "must")
    # The cause goes into `rejects`, which is public, and a judge's points may be secret.
    is_quoted = field and field not in ("red_points", "blue_points")
    return Problem(
        position, field, f"{cause}, not {_brief(detail['input'])}" if is_quoted else cause
    )


def _brief(value: object) -> str:
    text = {"None": "null", "True": "true", "False": "false"}.get(repr(value), repr(value))
    return text if len(text) <= 40 else f"{text[:37]}..."
