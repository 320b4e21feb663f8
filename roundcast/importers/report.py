"""What an importer hands back."""

from dataclasses import dataclass, field

from roundcast.errors import Problem
from roundcast.models.events import BoutCompleted


@dataclass(frozen=True)
class Imported:
    events: list[BoutCompleted]
    """In the order that they were fought."""
    skipped: list[Problem]
    """One for each bout that was withheld, saying where it is and why."""
    warnings: list[Problem] = field(default_factory=list)
    """About bouts that were imported with something left out."""
