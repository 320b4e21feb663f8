"""What the store holds besides views: checkpoints and cursors, facts, running state and backlog."""

from roundcast.streams.state import backlog, listings
from roundcast.streams.state.backlog import FOLLOW_UP_DELAY_S, Backlog, Work
from roundcast.streams.state.changes import Changes, as_json
from roundcast.streams.state.checkpoint import Checkpoint, NeedsRebuild, Phase, fingerprint
from roundcast.streams.state.lookup import is_scored, outranked, standing_facts
from roundcast.streams.state.position import Checkpointer, Position, read_position
from roundcast.streams.state.stored_unit import StoredUnit
from roundcast.streams.state.unit_store import MIDWAY, VERSION, FoldState, UnitStore, invalidate
from roundcast.streams.state.unit_writer import writing

__all__ = [
    "FOLLOW_UP_DELAY_S",
    "MIDWAY",
    "VERSION",
    "Backlog",
    "Changes",
    "Checkpoint",
    "Checkpointer",
    "FoldState",
    "NeedsRebuild",
    "Phase",
    "Position",
    "StoredUnit",
    "UnitStore",
    "Work",
    "as_json",
    "backlog",
    "fingerprint",
    "invalidate",
    "is_scored",
    "listings",
    "outranked",
    "read_position",
    "standing_facts",
    "writing",
]
