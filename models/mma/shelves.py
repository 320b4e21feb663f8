"""Where a pool keeps its running state."""

import orjson

from roundcast.models.core.unit import Shelf, shelf
from roundcast.models.mma.career import MmaCareer, pack_career, unpack_career
from roundcast.models.mma.parameters import MmaParameters
from roundcast.models.mma.views import Snapshot

CAREERS = Shelf[MmaCareer]("careers", pack_career, unpack_career)
"""By athlete."""
HISTORIES = Shelf[list[Snapshot]]("histories", orjson.dumps, orjson.loads)
"""By athlete. The history view and matchups are made from these."""
HOLDERS = Shelf[str]("holders", orjson.dumps, orjson.loads)
"""The athlete who holds each belt."""
PAST_CAREERS = Shelf[bytes]("past careers", bytes, bytes)
"""By `past_key`, a career as each bout but the latest left it, packed. For rewinds and matchups."""
PARAMETERS = shelf("parameters", MmaParameters)
"""Those that the pool was folded with, for a reader who was not given them."""


def past_key(athlete_id: str, bouts: int) -> str:
    return f"{bouts}/{athlete_id}"
