"""A channel's fold. It has one fact for each graphic and two more, however long the show."""

from collections.abc import Iterable, Sequence
from typing import cast

import orjson

from roundcast.models.air.views import CHANNELS, ChannelView, Clock
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.unit import Shelf, Unit
from roundcast.models.events import AnyChannelEvent

CONTROLS = ("contest", "graphics", "clock")
"""A channel's subjects. Each fills the field of its name."""
SHOWN: Shelf[dict[str, object]] = Shelf("shown", orjson.dumps, orjson.loads)


class ChannelFold:
    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        channel = paths.split(unit.path)[1]
        view = unit.get(SHOWN, channel) or dict(channel_view(channel, ()))
        for control, facts in unit.facts(changed):
            view[control] = dict(channel_view(channel, facts))[control]
        unit.put(SHOWN, channel, view)
        unit.show(unit.path, view)
        unit.enlist(CHANNELS.path, unit.path, {"channel": channel, "path": unit.path})

    def follow_up(self, unit: Unit, task: str) -> None:
        raise ValueError(f"a channel has no task {task!r}")


def channel_view(channel: str, facts: Iterable[Event]) -> ChannelView:
    view: ChannelView = {"channel": channel, "contest": None, "graphics": [], "clock": None}
    for fact in cast(Iterable[AnyChannelEvent], facts):
        if fact.type == "contest_chosen":
            view["contest"] = fact.path
        elif fact.type == "graphic_taken":
            options = dict(sorted(fact.options.items()))
            view["graphics"].append({"name": fact.graphic, "options": options})
        elif fact.type == "clock_set":
            view["clock"] = cast(Clock, fact.model_dump(include=set(Clock.__annotations__)))
    view["graphics"].sort(key=lambda graphic: graphic["name"])
    return view
