"""The plain fold: events in, views out. Live scoring must always agree with it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from roundcast.models.core.draft import AppendsReader, Draft
from roundcast.models.core.event import Event
from roundcast.models.core.forwarding import Forwarding
from roundcast.models.core.standing import Subjects, standing
from roundcast.models.core.unit import Fold, View
from roundcast.models.projections import PROJECTIONS, listings, projection_of
from roundcast.models.rules import Rules


def fold_for(unit: str, rules: Rules) -> Fold:
    return projection_of(unit).fold(rules)


def fold_unit(
    path: str, subjects: Subjects, rules: Rules, appends: AppendsReader | None = None
) -> Draft:
    known = {key: known_on(facts.values(), rules.as_of) for key, facts in subjects.items()}
    draft = Draft(path, lambda wanted: ((key, known[key]) for key in wanted), appends)
    if changed := [key for key, facts in known.items() if facts]:
        draft.settle(fold_for(path, rules), changed)
    return draft


def forwarded(events: Iterable[Event]) -> list[Event]:
    """What the agents publish after these events, in log order: the results of ended bouts."""
    rules = {kind: one.forwarding for one in PROJECTIONS.values() for kind in one.events}
    histories: defaultdict[tuple[Forwarding, str, str], list[Event]] = defaultdict(list)
    for event in events:
        if forwarding := rules.get(type(event)):
            histories[forwarding, event.unit, event.subject].append(event)
    sent = []
    for (forwarding, unit, subject), history in histories.items():
        facts = standing(history)[unit][subject]
        if forwarding.after in facts:
            named = set(filter(None, map(forwarding.destination, history)))
            sent += forwarding.events(facts.values(), named)
    return sent


def settled(events: Iterable[Event], sent: Iterable[Event]) -> dict[str, Subjects]:
    """By unit, what stands once `sent` is published. It replaces any copy among the events."""
    units = standing(events)
    for event in sent:
        units.setdefault(event.unit, {}).setdefault(event.subject, {})[event.fact] = event
    return units


def score(events: Iterable[Event], rules: Rules) -> dict[str, View]:
    """Every view, by path, of these events in log order."""
    views: dict[str, View] = {}
    entries: defaultdict[str, dict[str, View]] = defaultdict(dict)
    logged = list(events)
    for path, subjects in settled(logged, forwarded(logged)).items():
        draft = fold_unit(path, subjects, rules)
        views |= draft.views
        for (listing, key), entry in draft.entries.items():
            entries[listing][key] = entry
    return views | {path: listing.view(entries[path]) for path, listing in listings().items()}


def known_on(facts: Iterable[Event], day: dt.date | None) -> list[Event]:
    """One subject's facts, or none if it is dated after the day. A pool's may hold two bouts."""
    if day is None:
        return list(facts)
    dated = [(getattr(fact, "date", None), fact) for fact in facts]
    if min((date for date, _ in dated if date), default=day) > day:
        return []
    return [fact for date, fact in dated if (date or day) <= day]
