"""When the log took a subject's facts. Only private views, which say what is live, may use it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Append(NamedTuple):
    """The first time that one revision of a fact came."""

    ms: int
    withdraws: bool
    """Whether it takes the fact back, as a void does."""


class Appends(NamedTuple):
    earliest_ms: int
    latest_ms: int
    """No `Append` lies outside these two, which are much cheaper to get."""
    by_fact: Callable[[], Mapping[str, Sequence[Append]]]
    """Each fact's, in order of time."""
