"""Every error that Roundcast raises on purpose. Each message names the place and the cause."""

from collections.abc import Sequence
from dataclasses import dataclass

PROBLEMS_SHOWN = 50


class RoundcastError(Exception):
    """The root of the tree. The command line prints these without a traceback."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with the input: where it is, which field, and why."""

    position: str | None
    field: str | None
    cause: str

    def __str__(self) -> str:
        return ": ".join(part for part in (self.position, self.field, self.cause) if part)


class BadInput(RoundcastError):
    """Events or a file that cannot be accepted. Nothing of them was written."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:PROBLEMS_SHOWN]]
        if len(self.problems) > PROBLEMS_SHOWN:
            lines.append(f"and {len(self.problems) - PROBLEMS_SHOWN} more")
        return "\n".join(lines)


class TooLarge(BadInput):
    """Input past a stated size limit."""


class Refused(BadInput):
    """Valid events that would destroy a result which stands."""


class NotFound(RoundcastError):
    """No such view, athlete or table."""


class Misconfigured(RoundcastError):
    """A setting, a server or a stored format that waiting will not put right."""


class Unavailable(RoundcastError):
    """The log, Redis or the web server cannot be reached now. Trying again is safe."""
