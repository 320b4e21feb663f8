"""What an operator runs beside the agents: backfill, rebuild, replay and verify."""

from roundcast.streams.admin.backfill import append_paced
from roundcast.streams.admin.rebuilding import is_outdated, rebuild, upgrade
from roundcast.streams.admin.replay import Replay
from roundcast.streams.admin.verifying import verify

__all__ = ["Replay", "append_paced", "is_outdated", "rebuild", "upgrade", "verify"]
