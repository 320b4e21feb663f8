"""Events scored in this process. A season or pool is folded when it is first asked for."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from roundcast.models.bout_events import BoutCompleted
from roundcast.models.careers import bout_order
from roundcast.models.draft import Draft
from roundcast.models.events import Event
from roundcast.models.listings import LISTINGS, listing_view
from roundcast.models.match_events import MatchScheduled
from roundcast.models.scoring import Rules, fold_unit, standing
from roundcast.models.unit import View

Stage = Literal["regular", "playoffs"]

SPORTS = ("boxing", "mma")
_LISTED_BY = {"live": ("seasons",), "seasons": ("seasons",), "pools": SPORTS, "rejects": ()}


class Folded:
    def __init__(self, events: Iterable[Event], rules: Rules, stage: Stage | None = None) -> None:
        self.rules = rules
        self.stage = stage
        self._standing = standing(events)
        self._drafts: dict[str, Draft] = {}
        if stage:
            for season in self.units("seasons"):
                matches = self._standing[season].items()
                self._standing[season] = {k: m for k, m in matches if _stage_of(m) == stage}

    def units(self, *kinds: str) -> list[str]:
        """The paths of the `seasons`, or of the pools of some sports."""
        return sorted(unit for unit in self._standing if unit.partition("/")[0] in kinds)

    def keep(self, units: Iterable[str]) -> None:
        """Forget every other season and pool."""
        self._standing = {unit: self._standing[unit] for unit in units}

    def events(self, unit: str) -> Iterator[Event]:
        """The standing facts of each match or bout that is not dated after `as_of`."""
        last_day = self.rules.as_of or dt.date.max
        for facts in self._standing.get(unit, {}).values():
            if all(
                (getattr(fact, "date", None) or last_day) <= last_day for fact in facts.values()
            ):
                yield from facts.values()

    def view(self, path: str) -> View | None:
        if path in LISTINGS:
            return self._listing(path)
        unit = "/".join(path.split("/")[:2])
        return self._draft(unit).views.get(path) if unit in self._standing else None

    def paths(self) -> list[str]:
        units = sorted(self._standing)
        return [*LISTINGS, *(path for unit in units for path in sorted(self._draft(unit).views))]

    def views_in(self, folder: str) -> list[View]:
        """The views directly under a path such as `mma/ufc/athletes`, by path."""
        views = self._draft(folder.rpartition("/")[0]).views
        return [views[path] for path in sorted(views) if path.rpartition("/")[0] == folder]

    def bouts(self, pool: str) -> list[BoutCompleted]:
        """In the order in which they count."""
        bouts = (event for event in self.events(pool) if isinstance(event, BoutCompleted))
        return sorted(bouts, key=bout_order)

    def warnings(self) -> list[str]:
        """Those of the matches that have been scored so far, each led by its path."""
        return [
            f"{path}: {warning}"
            for draft in self._drafts.values()
            for path, view in draft.views.items()
            for warning in view.get("warnings", ())
        ]

    def _draft(self, unit: str) -> Draft:
        if unit not in self._drafts:
            self._drafts[unit] = fold_unit(unit, self._standing[unit], self.rules)
        return self._drafts[unit]

    def _listing(self, name: str) -> View:
        drafts = map(self._draft, self.units(*_LISTED_BY[name]))
        entries = {key: e for d in drafts for (of, key), e in d.entries.items() if of == name}
        return listing_view(name, entries)


def _stage_of(facts: Mapping[str, Event]) -> Stage | None:
    for event in facts.values():
        if isinstance(event, MatchScheduled):
            return event.stage or "regular"
    return None
