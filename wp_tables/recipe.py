"""The few numbers that decide a whole table."""

import re
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from roundcast.errors import BadInput, Problem

MAX_ROUNDS = 99
MAX_MARGIN = 99
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"

Margin = Annotated[int, Field(ge=-MAX_MARGIN, le=MAX_MARGIN)]


class Recipe(BaseModel):
    """A table's inputs."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    name: Annotated[str, Field(pattern=NAME_PATTERN)]
    source: str
    """What the table was fitted on, in words."""
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
    """The usual length of a match."""
    margin_counts: dict[Margin, Annotated[int, Field(gt=0, le=2**53)]]
    """How often a round ended on each margin, counted from both sides."""
    gamma: Annotated[float, Field(gt=0, le=100)]
    """Above 1, a lead is safer than it would be between equal teams."""
    mean_swing: Annotated[float, Field(gt=0, le=1)]
    """The expected swing of an average round: the swing whose leverage is 1."""

    @model_validator(mode="after")
    def _favours_neither_side(self) -> Self:
        counts = self.margin_counts
        if not any(margin != 0 for margin in counts):
            raise ValueError("margin_counts has no margin but 0")
        if any(counts.get(-margin) != count for margin, count in counts.items()):
            raise ValueError("margin_counts must be the same from both sides")
        return self


def is_name(text: str) -> bool:
    """Whether a table may be called this. Its name is also its file's."""
    return re.fullmatch(NAME_PATTERN, text) is not None


def check_name(text: str) -> None:
    if not is_name(text):
        rule = "up to 100 letters, digits, dots, hyphens or underscores, from a letter or digit"
        raise BadInput([Problem(None, "name", f"must be {rule}, not {text!r}")])
