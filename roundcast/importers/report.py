"""What an importer hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from roundcast.errors import Problem

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Imported(Generic[T_co]):
    events: Sequence[T_co]
    """In the order that they were fought."""
    skipped: list[Problem]
    """One for each bout that was withheld, saying where it is and why."""
    warnings: list[Problem] = field(default_factory=list)
    """About bouts that were imported with something left out."""
