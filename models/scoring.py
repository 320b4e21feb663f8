"""The plain fold: events in, views out. Live scoring must always agree with it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from roundcast.models.core.draft import Draft
from roundcast.models.core.event import Event
from roundcast.models.core.standing import Subjects, standing
from roundcast.models.core.unit import Fold, View
from roundcast.models.projections import listings, projection_of
from roundcast.models.rules import Rules


def fold_for(unit: str, rules: Rules) -> Fold:
    return projection_of(unit).fold(rules)


def fold_unit(path: str, subjects: Subjects, rules: Rules) -> Draft:
    draft = Draft(path, lambda wanted: ((key, list(subjects[key].values())) for key in wanted))
    known = [key for key, facts in subjects.items() if not is_after(facts.values(), rules.as_of)]
    if known:
        draft.settle(fold_for(path, rules), known)
    return draft


def score(events: Iterable[Event], rules: Rules) -> dict[str, View]:
    """Every view, by path, of these events in log order."""
    views: dict[str, View] = {}
    entries: defaultdict[str, dict[str, View]] = defaultdict(dict)
    for path, subjects in standing(events).items():
        draft = fold_unit(path, subjects, rules)
        views |= draft.views
        for (listing, key), entry in draft.entries.items():
            entries[listing][key] = entry
    return views | {path: listing.view(entries[path]) for path, listing in listings().items()}


def is_after(facts: Iterable[Event], day: dt.date | None) -> bool:
    """Whether a match or bout is dated after the day."""
    return day is not None and any((getattr(fact, "date", None) or day) > day for fact in facts)
