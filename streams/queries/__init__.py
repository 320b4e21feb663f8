"""What those who do not score may ask of the stored state, and whether it can be trusted."""

from roundcast.streams.queries.asking import ask_unit
from roundcast.streams.queries.latest import latest_facts
from roundcast.streams.queries.lookup import is_scored, outranked, standing_facts
from roundcast.streams.queries.searching import Directories
from roundcast.streams.queries.vouching import vouch_by_checkpoints, vouch_by_status

__all__ = [
    "Directories",
    "ask_unit",
    "is_scored",
    "latest_facts",
    "outranked",
    "standing_facts",
    "vouch_by_checkpoints",
    "vouch_by_status",
]
