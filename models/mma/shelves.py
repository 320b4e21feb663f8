"""Where a pool keeps its running state."""

import orjson

from roundcast.models.mma.career import Career
from roundcast.models.mma.views import Snapshot
from roundcast.models.unit import Shelf, shelf

CAREERS = shelf("careers", Career)
"""By athlete."""
HISTORIES = Shelf[list[Snapshot]]("histories", orjson.dumps, orjson.loads)
"""By athlete. Only the history view is made from these."""
HOLDERS = Shelf[str]("holders", orjson.dumps, orjson.loads)
"""The athlete who holds each belt."""
