"""The `status` view: health in short, for those who read views."""

from collections.abc import Mapping
from dataclasses import replace

import orjson

from roundcast.models.core.topics import Topic
from roundcast.models.service_views import STATUS_FIELDS
from roundcast.streams.health.verdict import HealthState, Heartbeats
from roundcast.streams.log import iso_time
from roundcast.streams.store import Command, Keys

# At the first beat after this long, so at least every 2 s.
STATUS_EVERY_MS = 1500
STATUS_EXPIRES_S = 4
AGGREGATES_SHOWN = 20


def status_of(heartbeats: Heartbeats) -> dict[str, object]:
    """All but its time."""
    status: dict[str, object] = {**_states(heartbeats)}
    if heartbeats.set_aside:
        aggregates = [
            {"path": aggregate, "cause": cause} for aggregate, cause in heartbeats.set_aside.items()
        ]
        unlisted = dict(list(heartbeats.set_aside.items())[AGGREGATES_SHOWN:])
        others = _states(replace(heartbeats, set_aside=unlisted))
        status["set_aside"] = {"units": aggregates[:AGGREGATES_SHOWN], "others": others}
    return status


def status_commands(keys: Keys, status: Mapping[str, object], now_ms: int) -> list[Command]:
    key, view = keys.view("status"), orjson.dumps({**status, "at": iso_time(now_ms)})
    return [("SETEX", key, STATUS_EXPIRES_S, view), ("PUBLISH", key, view)]


def is_due(stored: bytes | None, status: Mapping[str, object], now_ms: int) -> bool:
    shown = orjson.loads(stored) if stored else {}
    return shown.pop("at", "") <= iso_time(now_ms - STATUS_EVERY_MS) or shown != status


def _states(heartbeats: Heartbeats) -> dict[str, str]:
    def state(topics: set[Topic]) -> str:
        if heartbeats.rebuilding & topics:
            return "rebuilding"
        is_live = all(heartbeats.state_of(topic)[0] is HealthState.CAUGHT_UP for topic in topics)
        return "live" if is_live else "behind"

    return {name: state({one} if one else set(Topic)) for one, name in STATUS_FIELDS.items()}
