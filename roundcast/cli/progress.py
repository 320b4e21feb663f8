"""Progress bars on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn


@contextmanager
def progress_bars() -> Iterator[Callable[[str, int, int], None]]:
    """Give a function that takes a bar's label, how much is done, and out of how much."""
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:

        @cache
        def bar(label: str) -> TaskID:
            return progress.add_task(label)

        def show(label: str, done: int, total: int) -> None:
            if total:
                progress.update(bar(label), completed=done, total=total)

        yield show
