"""The store's contract and its keys. `redis` and `memory` provide it, by way of `wiring`."""

from roundcast.streams.store.contract import (
    PAGE,
    Ask,
    Command,
    Conflict,
    Guard,
    Notify,
    Script,
    Store,
    Views,
    Vouch,
    Word,
    pages,
    pairs,
    probe,
    read_hash,
    scan,
)
from roundcast.streams.store.keys import EpochKeys, Keys

__all__ = [
    "PAGE",
    "Ask",
    "Command",
    "Conflict",
    "EpochKeys",
    "Guard",
    "Keys",
    "Notify",
    "Script",
    "Store",
    "Views",
    "Vouch",
    "Word",
    "pages",
    "pairs",
    "probe",
    "read_hash",
    "scan",
]
