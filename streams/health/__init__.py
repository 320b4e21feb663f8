"""Each agent's heartbeat, and the health that is concluded from them all."""

from roundcast.streams.health.check import check_health
from roundcast.streams.health.metrics import Metrics
from roundcast.streams.health.sender import HeartbeatSender
from roundcast.streams.health.status import status_commands
from roundcast.streams.health.verdict import read_heartbeats

__all__ = ["HeartbeatSender", "Metrics", "check_health", "read_heartbeats", "status_commands"]
