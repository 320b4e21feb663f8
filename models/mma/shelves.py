"""Where a pool keeps its running state."""

import orjson

from roundcast.models.core.unit import Shelf, shelf
from roundcast.models.mma.career import MmaCareer
from roundcast.models.mma.views import Snapshot

CAREERS = shelf("careers", MmaCareer)
"""By athlete."""
HISTORIES = Shelf[list[Snapshot]]("histories", orjson.dumps, orjson.loads)
"""By athlete. Only the history view is made from these."""
HOLDERS = Shelf[str]("holders", orjson.dumps, orjson.loads)
"""The athlete who holds each belt."""
