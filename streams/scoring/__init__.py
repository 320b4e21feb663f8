"""Applies a topic to the store: the synchronous scorer, and the worker that runs it."""

from roundcast.streams.scoring import folding
from roundcast.streams.scoring.counters import LATENCY_BOUNDS_S, Counters
from roundcast.streams.scoring.scorer import Scorer
from roundcast.streams.scoring.summariser import Summariser
from roundcast.streams.scoring.table_register import TableRegister, register_tables
from roundcast.streams.scoring.worker import LIVE_ROUND_S, Worker, keep_summarising

__all__ = [
    "LATENCY_BOUNDS_S",
    "LIVE_ROUND_S",
    "Counters",
    "Scorer",
    "Summariser",
    "TableRegister",
    "Worker",
    "folding",
    "keep_summarising",
    "register_tables",
]
