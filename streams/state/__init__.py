"""What the store holds besides views: checkpoints and cursors, facts, running state and backlog."""

from roundcast.streams.state import backlog, listings
from roundcast.streams.state.backlog import FOLLOW_UP_DELAY_S, Backlog, Work
from roundcast.streams.state.changes import Changes, as_json
from roundcast.streams.state.checkpoint import (
    Checkpoint,
    NeedsRebuild,
    Outdated,
    Phase,
    fingerprint,
    readable,
    require_rules,
    views_stand,
)
from roundcast.streams.state.checkpointer import Checkpointer
from roundcast.streams.state.facts import Facts, appends_in, events_in
from roundcast.streams.state.outbox import Outbox, Outgoing
from roundcast.streams.state.position import Position, read_position
from roundcast.streams.state.rejects import (
    RejectLog,
    add_rejects,
    read_rejects,
    rejects_view,
    show_rejects,
)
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
    "Facts",
    "FoldState",
    "NeedsRebuild",
    "Outbox",
    "Outdated",
    "Outgoing",
    "Phase",
    "Position",
    "RejectLog",
    "StoredUnit",
    "UnitStore",
    "Work",
    "add_rejects",
    "appends_in",
    "as_json",
    "backlog",
    "events_in",
    "fingerprint",
    "invalidate",
    "listings",
    "read_position",
    "read_rejects",
    "readable",
    "rejects_view",
    "require_rules",
    "show_rejects",
    "views_stand",
    "writing",
]
