"""Events from JSON: one object, an array or JSON Lines, in a file or a request."""

import datetime as dt
import json
import re
from collections import Counter
from collections.abc import Generator, Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic_core import from_json

from roundcast.errors import BadInput, Problem, TooLarge
from roundcast.models.codec import MAX_EVENT_BYTES, check_not_ahead, dump_event, parse_event
from roundcast.models.core.event import Event
from roundcast.reading.findings import Problems, Reading, hint, quoted, refusal
from roundcast.reading.text import decode, place

MAX_UNKNOWN_FIELDS = 20
# The parser builds all that it is shown, at up to 30 times the size, and never lets go of the
# interpreter. So it is shown a window of the text, with well over an event's limit left in it.
WINDOW_CHARACTERS = 3 * MAX_EVENT_BYTES
LOOKAHEAD_CHARACTERS = 2 * MAX_EVENT_BYTES

_LINE = re.compile(r"\S[^\n]*")
_SPACE = re.compile(r"\s*")
_NO_EVENTS = re.compile(r"\s*+(?:\[\s*+\]\s*+)*+")
# An object spread over lines: its first line is left open, and no other starts on the second.
_SPREAD_OBJECT = re.compile(r"\s*+\{[^\n]*+(?<!\})\n\s*+[^{]")
_SPREAD_AFTER_STRAY_LINE = re.compile(r"[^{\[]*+(?<=\n)[{\[]\n")
_DECODER = json.JSONDecoder()

Span = tuple[int, int, int | None]
"""Where an event's text starts and ends, and its number if it is in an array."""


def read_json(data: bytes, name: str | None = None, encoding: str | None = None) -> Reading:
    """Every event in `data`, or `BadInput` with every problem. `name` leads each position."""
    text, warnings = decode(data, name, encoding)
    if not _LINE.search(text):
        raise refusal(name, "is empty" if name else "the input is empty")
    reader = _JsonReader(text, name)
    for span in reader.spans():
        reader.read(span)
    reader.problems.raise_any()
    return Reading(reader.events, [*warnings, *reader.unknown.values()])


def today() -> dt.date:
    return dt.datetime.now(dt.UTC).date()


class _JsonReader:
    def __init__(self, text: str, name: str | None) -> None:
        self.events: list[Event] = []
        self.problems = Problems()
        self.unknown: dict[str, str] = {}
        self._text = text
        self._name = name
        self._today = today()
        self._counted_to, self._line = 0, 1
        self._window_start, self._window = 0, text[:WINDOW_CHARACTERS]

    def spans(self) -> Iterator[Span]:
        text = self._text
        is_array = text.startswith("[", self._skip(_SPACE, 0))
        if not (is_array or _SPREAD_OBJECT.match(text) or _SPREAD_AFTER_STRAY_LINE.match(text)):
            # Line by line, one broken event does not hide the problems after it.
            yield from ((*line.span(), None) for line in _LINE.finditer(text))
            return
        try:
            yield from self._values()
        except json.JSONDecodeError as error:
            position = place(self._name, f"line {error.lineno}, column {error.colno}")
            self.problems.add(position, None, f"not valid JSON: {error.msg.removesuffix(' at')}")
        except TooLarge as error:
            self.problems.include(error)

    def read(self, span: Span) -> None:
        if span[1] - span[0] > LOOKAHEAD_CHARACTERS:
            self.problems.include(self._too_large(span))
            return
        raw = self._text[span[0] : span[1]].encode()
        try:
            event = parse_event(raw)
            check_not_ahead(event, self._today)
            if len(raw) > MAX_EVENT_BYTES // 2:
                parse_event(dump_event(event))
            # Counting is enough to clear nearly every event of unknown and repeated fields.
            if raw.count(b":") > _count_fields(event):
                self._check_fields(raw, event, span)
        except BadInput as error:
            position = self._position(span)
            placed = [
                # The parser saw one line, and takes it for the first.
                Problem(position, each.field, each.cause.replace(" at line 1 column", " at column"))
                for each in error.problems
            ]
            self.problems.include(type(error)(placed))
        else:
            self.events.append(event)

    def _values(self) -> Iterator[Span]:
        """Objects and arrays of them, one after another, however they are spaced."""
        end = 0
        while (start := self._skip(_NO_EVENTS, end)) < len(self._text):
            if self._text[start] == "[":
                end = yield from self._items(start + 1)
            else:
                end = self._end_of_value(start, None)
                yield start, end, None

    def _items(self, at: int) -> Generator[Span, None, int]:
        """The rest of an array. Returns where it ends."""
        number = 0
        while not self._text.startswith("]", start := self._skip(_SPACE, at)):
            number += 1
            end = self._end_of_value(start, number)
            yield start, end, number
            at = self._skip(_SPACE, end)
            if self._text.startswith(",", at):
                at += 1
            elif not self._text.startswith("]", at):
                raise json.JSONDecodeError("Expecting ',' or ']'", self._text, at)
        return start + 1

    def _end_of_value(self, start: int, number: int | None) -> int:
        if start - self._window_start > WINDOW_CHARACTERS - LOOKAHEAD_CHARACTERS:
            self._window_start, self._window = start, self._text[start : start + WINDOW_CHARACTERS]
        offset = self._window_start
        try:
            return offset + _DECODER.raw_decode(self._window, start - offset)[1]
        except json.JSONDecodeError as error:
            at = offset + error.pos
            # An unterminated string is reported where it starts.
            is_open = at - start > MAX_EVENT_BYTES or error.msg.startswith("Unterminated")
            if is_open and offset + len(self._window) < len(self._text):
                raise self._too_large((start, at, number)) from None
            raise json.JSONDecodeError(error.msg, self._text, at) from None
        except (RecursionError, ValueError):
            cause = "Nested too deeply, or holding too long a number"
            raise json.JSONDecodeError(cause, self._text, start) from None

    def _too_large(self, span: Span) -> TooLarge:
        cause = f"the event is over the limit of {MAX_EVENT_BYTES:,} bytes (64 KiB)"
        return TooLarge([Problem(self._position(span), None, cause)])

    def _skip(self, pattern: re.Pattern[str], at: int) -> int:
        found = pattern.match(self._text, at)
        return found.end() if found else at

    def _position(self, span: Span) -> str:
        start, _, number = span
        self._line += self._text.count("\n", self._counted_to, start)
        self._counted_to = start
        line = f"line {self._line}"
        return place(self._name, line if number is None else f"event {number} ({line})")

    def _check_fields(self, raw: bytes, event: Event, span: Span) -> None:
        for path, known in _unknown_fields(from_json(raw), event):
            if path not in self.unknown and len(self.unknown) < MAX_UNKNOWN_FIELDS:
                self.unknown[path] = (
                    f"{self._position(span)}: unknown field {quoted(path)} is ignored"
                    + hint(path.rpartition(".")[2], known)
                )
        json.loads(raw, object_pairs_hook=_refuse_repeats)


def _count_fields(part: BaseModel) -> int:
    count = len(part.model_fields_set)
    for name in _nested_fields(type(part)):
        if (inner := getattr(part, name)) is not None:
            count += _count_fields(inner)
    return count


def _unknown_fields(given: dict[str, Any], part: BaseModel) -> Iterator[tuple[str, list[str]]]:
    """The path of each field that `part` ignored, with the names allowed in its place."""
    for name in given:
        if name not in part.model_fields_set:
            yield name, list(vars(part))
    for name in _nested_fields(type(part)):
        if (inner := getattr(part, name)) is not None:
            for path, known in _unknown_fields(given[name], inner):
                yield f"{name}.{path}", known


@cache
def _nested_fields(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(
        name
        for name, field in model.model_fields.items()
        if any(
            isinstance(kind, type) and issubclass(kind, BaseModel)
            for kind in getattr(field.annotation, "__args__", [field.annotation])
        )
    )


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise refusal(None, f"the field {quoted(name)} is given twice")
