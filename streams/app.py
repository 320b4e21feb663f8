"""The Faust app. It takes its servers from the `ROUNDCAST_*` variables.

faust -A roundcast.streams.app agents
faust -A roundcast.streams.app worker
"""

from mode import CrashingSupervisor

from roundcast.settings import Settings
from roundcast.streams.driver import ScoringApp

app = ScoringApp(
    Settings.load(),
    origin=__name__,
    autodiscover=["roundcast.streams.agents"],
    # Left to itself, Faust would restart an agent that has a bug, and carry on.
    agent_supervisor=CrashingSupervisor,
    # State and cursors are in Redis, so a rebalance has no table to recover and no ack to await.
    table_standby_replicas=0,
    stream_recovery_delay=0,
    stream_wait_empty=False,
    topic_disable_leader=True,
    web_enabled=False,
)
