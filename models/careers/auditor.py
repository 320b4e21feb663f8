"""A completed bout's facts and figures, as an audit names them."""

from collections.abc import Callable, Mapping

from roundcast.models.core import paths
from roundcast.models.core.aggregate import View
from roundcast.models.core.auditor import Auditor, Figures
from roundcast.models.core.event import Event
from roundcast.models.events import BoutCompleted


class CareerAuditor(Auditor):
    def __init__(self, scores: Callable[[View], Figures]) -> None:
        """`scores` picks the sport's own figures from an athlete's profile."""
        self._scores = scores

    def gist(self, event: Event) -> str:
        if isinstance(event, BoutCompleted):
            return f"{event.red.name} v {event.blue.name}: {event.result}"
        return super().gist(event)

    def figures(self, views: Mapping[str, View], old: Event, new: Event) -> Figures:
        bouts = [version for version in (old, new) if isinstance(version, BoutCompleted)]
        figures: Figures = {}
        for athlete in sorted({one.athlete_id for bout in bouts for one in (bout.red, bout.blue)}):
            path = f"{new.aggregate}/athletes/{paths.encode(athlete)}"
            if profile := views.get(views.get(paths.alias(path), {}).get("path", path)):
                own = {"record": "{wins}-{losses}-{draws}".format_map(profile["record"])}
                figures |= {
                    f"{k} of {athlete}": v for k, v in (own | self._scores(profile)).items()
                }
        return figures
