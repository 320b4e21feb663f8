"""Events from files of any kind that Roundcast reads. `-` is standard input."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from roundcast.reading.findings import Problems, Reading
from roundcast.reading.json_events import read_json
from roundcast.reading.options import SheetOptions

__all__ = ["Reading", "SheetOptions", "read_files"]

_NO_OPTIONS = SheetOptions()


def read_files(
    paths: Iterable[str | os.PathLike[str]], options: SheetOptions = _NO_OPTIONS
) -> Reading:
    """The events of every file in order, or `BadInput` with the problems of them all."""
    whole, problems = Reading(), Problems()
    for path in map(os.fspath, paths):
        with problems.gathering():
            data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
            reading = read_json(data, "standard input" if path == "-" else path)
            whole.events += reading.events
            whole.warnings += reading.warnings
    problems.raise_any()
    return whole
