"""Where a pool keeps its running state."""

import orjson

from roundcast.models.core.unit import Shelf, shelf
from roundcast.models.mma.career import Milestone, MmaCareer
from roundcast.models.mma.parameters import MmaParameters
from roundcast.models.mma.views import Snapshot

CAREERS = shelf("careers", MmaCareer)
"""By athlete."""
HISTORIES = Shelf[list[Snapshot]]("histories", orjson.dumps, orjson.loads)
"""By athlete. The history view and matchups are made from these."""
HOLDERS = Shelf[str]("holders", orjson.dumps, orjson.loads)
"""The athlete who holds each belt."""
MILESTONES = shelf("milestones", Milestone)
"""One for each snapshot of a history, by `milestone_key`. The fold never reads them."""
PARAMETERS = shelf("parameters", MmaParameters)
"""Those that the pool was folded with, for a reader who was not given them."""


def milestone_key(athlete_id: str, bouts: int) -> str:
    return f"{bouts}/{athlete_id}"
