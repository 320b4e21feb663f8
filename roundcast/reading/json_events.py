"""Events from JSON: one object, an array or JSON Lines, in a file or a request."""

import datetime as dt
import json
from collections import Counter
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from roundcast.errors import BadInput, Problem, TooLarge
from roundcast.models.codec import (
    MAX_EVENT_BYTES,
    check_not_ahead,
    dump_event,
    event_adapter,
    parse_event,
)
from roundcast.models.core.event import Event
from roundcast.reading.findings import Problems, Reading, hint, quoted, refusal
from roundcast.reading.json_spans import Span, event_spans
from roundcast.reading.text import decode, place

MAX_UNKNOWN_FIELDS = 20

_COMMENT_MARKS = ("//", "/*", "#", "```")
_COMMENT = "not valid JSON: remove this comment or Markdown fence"

FieldPath = tuple[int | str, ...]
"""The names and indexes that lead to a field of an event."""


def read_json(data: bytes, name: str | None = None, encoding: str | None = None) -> Reading:
    """Every event in `data`, or `BadInput` with every problem. `name` leads each position."""
    text, warnings = decode(data, name, encoding)
    if not text or text.isspace():
        raise refusal(name, "is empty" if name else "the input is empty")
    reader = _JsonReader(text, name)
    try:
        for span in event_spans(text):
            reader.read(span)
    except json.JSONDecodeError as error:
        position = place(name, f"line {error.lineno}, column {error.colno}")
        is_comment = text.startswith(_COMMENT_MARKS, error.pos)
        cause = _COMMENT if is_comment else f"not valid JSON: {error.msg.removesuffix(' at')}"
        reader.problems.add(position, None, cause)
    reader.problems.raise_any()
    return Reading(reader.events, [*warnings, *reader.unknown.values()])


def today() -> dt.date:
    return dt.datetime.now(dt.UTC).date()


class _JsonReader:
    def __init__(self, text: str, name: str | None) -> None:
        self.events: list[Event] = []
        self.problems = Problems()
        self.unknown: dict[FieldPath, str] = {}
        self._text = text
        self._name = name
        self._today = today()
        self._counted_to, self._line = 0, 1

    def read(self, span: Span) -> None:
        try:
            self.events.append(self._event(span))
        except BadInput as error:
            position = self._position(span)
            placed = [
                # The parser saw one line, and takes it for the first.
                Problem(position, each.field, each.cause.replace(" at line 1 column", " at column"))
                for each in error.problems
            ]
            self.problems.include(type(error)(placed))

    def _event(self, span: Span) -> Event:
        start, end, _ = span
        text = self._text[start : min(end, start + MAX_EVENT_BYTES + 1)]
        raw = text.encode()
        if len(raw) > MAX_EVENT_BYTES:
            cause = f"the event is over the limit of {MAX_EVENT_BYTES:,} bytes (64 KiB)"
            raise TooLarge([Problem(None, None, cause)])
        if text.startswith(_COMMENT_MARKS):
            raise refusal(None, _COMMENT)
        event = self._parse_noting_ignored(raw, span)
        check_not_ahead(event, self._today)
        if len(raw) > MAX_EVENT_BYTES // 2:
            parse_event(dump_event(event))
        # With one colon for each field that was read, none is given twice.
        if text.count(":") > len(event.model_fields_set):
            _REFUSING_REPEATS.raw_decode(text)
        return event

    def _parse_noting_ignored(self, raw: bytes, span: Span) -> Event:
        try:
            event: Event = event_adapter().validator.validate_json(raw, extra="forbid")
        except ValidationError as error:
            event = parse_event(raw, is_logged=False)  # If this passes, it has ignored them all.
            for detail in error.errors(include_url=False):
                path = detail["loc"][1:]
                if path not in self.unknown and len(self.unknown) < MAX_UNKNOWN_FIELDS:
                    self.unknown[path] = f"{self._position(span)}: {_ignored(detail, event)}"
        return event

    def _position(self, span: Span) -> str:
        start, _, number = span
        self._line += self._text.count("\n", self._counted_to, start)
        self._counted_to = start
        line = f"line {self._line}"
        return place(self._name, line if number is None else f"event {number} ({line})")


def _ignored(detail: ErrorDetails, event: Event) -> str:
    path = detail["loc"][1:]
    if detail["type"] != "extra_forbidden":
        return f"{path[-1]} cannot be {detail['input']!r:.40}, so it is ignored"
    holder: Any = event
    for step in path[:-1]:
        # A step that is no field is the type of an event within this one.
        holder = holder[step] if isinstance(step, int) else getattr(holder, step, holder)
    field = quoted(".".join(map(str, path)))
    return f"unknown field {field} is ignored{hint(str(path[-1]), vars(holder))}"


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise refusal(None, f"the field {quoted(name)} is given twice")


_REFUSING_REPEATS = json.JSONDecoder(object_pairs_hook=_refuse_repeats)
