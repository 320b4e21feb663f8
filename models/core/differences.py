"""Where two JSON values differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import orjson

BRIEF = 60


class Difference(NamedTuple):
    """The field's dotted name, and its two values as short JSON."""

    field: str
    before: str
    after: str


def differences(before: object, after: object, field: str = "") -> Iterator[Difference]:
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            inner = f"{field}.{name}" if field else name
            yield from differences(before.get(name), after.get(name), inner)
    elif isinstance(before, list) and isinstance(after, list):
        for index, pair in enumerate(zip_longest(before, after)):
            yield from differences(*pair, f"{field}[{index}]")
    elif before != after:
        yield Difference(field or "the view", _brief(before), _brief(after))


def _brief(value: object) -> str:
    text = orjson.dumps(value).decode()
    return text if len(text) <= BRIEF else f"{text[: BRIEF - 3]}..."
