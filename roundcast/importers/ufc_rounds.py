"""A bout's statistics, added up from its rounds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from roundcast.importers.folder import Folder
from roundcast.reading.findings import quoted
from roundcast.reading.grid import Row
from roundcast.reading.values import read_whole

Counts = Mapping[str, int | None]
"""One fighter's figures, by the fields of `RoundFigures`. None where a cell is blank."""

_REQUIRED = ("strikes_landed", "strikes_attempted", "knockdowns", "takedowns")


@lru_cache(maxsize=4096)
def read_count(text: str) -> int:
    count = read_whole(text)
    if count < 0:
        raise ValueError(f"must be 0 or more, not {quoted(text)}")
    return count


def bout_totals(
    corners: Sequence[Mapping[int, Counts]], rounds: int | None, folder: Folder, bout: Row
) -> list[Counts | None]:
    """Each corner's totals from its numbered rounds. Part of a bout must not pass for all of it."""
    totals = [_add_up(counted, rounds or len(counted)) for counted in corners]
    if None not in totals:
        return totals
    if any(corners):
        folder.warn(bout, "statistics left out, as they do not cover both fighters in each round")
    return [None, None]


def _add_up(counted: Mapping[int, Counts], rounds: int) -> Counts | None:
    if not counted or sorted(counted) != list(range(1, rounds + 1)):
        return None
    totals: dict[str, int | None] = {}
    for name in counted[1]:
        known = [count for counts in counted.values() if (count := counts[name]) is not None]
        totals[name] = sum(known) if len(known) == rounds else None
    return None if any(totals[name] is None for name in _REQUIRED) else totals
