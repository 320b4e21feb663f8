"""The plain fold: events in, views out. Live scoring must always agree with it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from roundcast.models.bout_events import BoutCompleted
from roundcast.models.draft import Draft
from roundcast.models.events import Event
from roundcast.models.listings import LISTINGS, listing_view
from roundcast.models.match_events import MatchScheduled
from roundcast.models.parameters import Parameters
from roundcast.models.unit import Fold, View
from roundcast.wp_tables.library import Library

Subjects = dict[str, dict[str, Event]]
"""The standing version of each fact, by match or bout."""


@dataclass(frozen=True)
class Rules:
    """Everything besides the facts that decides a view."""

    tables: Library = field(default_factory=Library)
    parameters: Parameters = field(default_factory=Parameters)
    as_of: dt.date | None = None

    def fold_for(self, unit: str) -> Fold:
        match unit.partition("/")[0]:
            case "boxing":
                from roundcast.models.boxing.pool import BoxingFold

                return BoxingFold(self.parameters.boxing, self.as_of)
            case "mma":
                from roundcast.models.mma.pool import MmaFold

                return MmaFold(self.parameters.mma, self.as_of)
            case _:
                from roundcast.models.matches.season import SeasonFold

                return SeasonFold(self.tables)


def standing(events: Iterable[Event]) -> dict[str, Subjects]:
    """By unit, the version of each fact that stands: the highest revision, and then the last."""
    units: defaultdict[str, Subjects] = defaultdict(dict)
    for event in events:
        facts = units[event.unit].setdefault(event.subject, {})
        rival = facts.get(event.fact)
        if rival is None or event.revision >= rival.revision:
            facts[event.fact] = event
    return dict(units)


def fold_unit(path: str, subjects: Subjects, rules: Rules) -> Draft:
    draft = Draft(path, lambda wanted: ((key, list(subjects[key].values())) for key in wanted))
    known = [key for key, facts in subjects.items() if not _is_after(facts, rules.as_of)]
    if known:
        draft.settle(rules.fold_for(path), known)
    return draft


def score(events: Iterable[Event], rules: Rules) -> dict[str, View]:
    """Every view, by path, of these events in log order."""
    views: dict[str, View] = {}
    listings: dict[str, dict[str, View]] = {name: {} for name in LISTINGS}
    for path, subjects in standing(events).items():
        draft = fold_unit(path, subjects, rules)
        views |= draft.views
        for (name, key), entry in draft.entries.items():
            listings[name][key] = entry
    return views | {name: listing_view(name, entries) for name, entries in listings.items()}


def _is_after(facts: Mapping[str, Event], day: dt.date | None) -> bool:
    return day is not None and any(
        isinstance(event, BoutCompleted | MatchScheduled) and event.date and event.date > day
        for event in facts.values()
    )
