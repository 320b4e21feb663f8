"""Who has had each name in a pool, and which reports to look at again when that changes.

A name's record holds only its ids. The reports that mention it are on pages, of which a bout in
order reads the last. A change reaches back only if it comes before a bare use of the name.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter

import orjson

from roundcast.models.careers.reports import Mention, Report
from roundcast.models.core import paths
from roundcast.models.core.aggregate import Aggregate, StateStore, state_store
from roundcast.models.core.names import name_key
from roundcast.models.core.people import Merges, Name, aliases_of, roots_of, two_people

PAGE_LENGTH = 16


@dataclass(slots=True)
class PoolName(Name):
    last_day: int = 0
    mentions: int = 0


_report_row = attrgetter(*Report.__annotations__)


def _encode_report(report: Report) -> bytes:
    return orjson.dumps(_report_row(report), default=tuple)


def _decode_report(raw: bytes) -> Report:
    *fields, red, blue, people, stands, others = orjson.loads(raw)
    fields += Mention(*red), Mention(*blue), tuple(people), stands, tuple(others)
    return Report(*fields)


REPORTS = StateStore[Report]("reports", _encode_report, _decode_report)
"""By its subject, each report that is not voided."""
NAMES = state_store("names", PoolName)
"""By key."""
ALIASES = StateStore[str]("aliases", orjson.dumps, orjson.loads)
"""By an id that is nobody's own any more, whom it leads to."""
MERGES = StateStore[Merges]("merges", orjson.dumps, orjson.loads)
ROOTS = StateStore[Mapping[str, str]]("roots", orjson.dumps, orjson.loads)
_PAGES = StateStore[list[str]]("mentions", orjson.dumps, orjson.loads)

Filed = dict[str, tuple[Report | None, Report | None]]
"""By subject, a report before and after a change."""


def people_of(pool: Aggregate, report: Report, roots: Mapping[str, str]) -> tuple[str, str]:
    (red_name, red_id, red_given), (blue_name, blue_id, blue_given) = report.red, report.blue
    red, blue = pool.get(NAMES, red_name), pool.get(NAMES, blue_name)
    if red is None or blue is None:
        raise AssertionError(f"{pool.path} has lost a name")
    people = (
        red.person(red_id, red_given, report.day, roots),
        blue.person(blue_id, blue_given, report.day, roots),
    )
    if roots and people[0] == people[1]:
        return people_of(pool, report, {})
    return two_people((red_id, blue_id), people)


def athletes_called(pool: Aggregate, typed: str) -> list[str]:
    """The ids of those whom an old id, or a name in any spelling, leads to."""
    if alias := pool.get(ALIASES, typed):
        return [alias]
    name, roots = pool.get(NAMES, name_key(typed)), pool.get(ROOTS, "") or {}
    return sorted(name.fitting(name.last_day, roots)) if name else []


def register(pool: Aggregate, filed: Filed, merges: Merges | None) -> set[str]:
    """Take in changes that are on `REPORTS`. Gives the reports that may now be of other people."""
    changed, doubtful = _note_mentions(pool, filed)
    if merges is not None:
        pool.put(MERGES, "", merges or None)
    if not changed and merges is None:
        return doubtful

    merges, before = pool.get(MERGES, "") or {}, pool.get(ROOTS, "") or {}
    pool.preload(NAMES, [name_key(one) for pair in merges.items() for one in pair if one])
    roots = roots_of(merges, lambda key: pool.get(NAMES, key))
    if moved := {one for one in {*before, *roots} if before.get(one) != roots.get(one)}:
        pool.put(ROOTS, "", roots or None)
        # Merges are rare, so nothing is kept to find the names of an id.
        for key, name in pool.everything(NAMES).items():
            if not moved.isdisjoint([*name.given, *name.made]):
                changed.setdefault(key, set())
                doubtful.update(_mentions(pool, key, name))

    names = [one for key in changed if (one := pool.get(NAMES, key))]
    ids = moved.union(*changed.values(), *(name.made for name in names))
    _show_aliases(pool, ids, aliases_of(names, roots))
    return doubtful


def _note_mentions(pool: Aggregate, filed: Filed) -> tuple[dict[str, set[str]], set[str]]:
    """Gives the names whose ids changed, with the ids that they had made, and what that reaches."""
    added: defaultdict[str, dict[str, Report]] = defaultdict(dict)
    withdrawn: set[str] = set()
    for subject, (old, new) in filed.items():
        if old and new and _mentioning(old) == _mentioning(new):
            continue
        if old:
            withdrawn.update((old.red.name, old.blue.name))
        if new:
            added[new.red.name][subject] = added[new.blue.name][subject] = new

    keys = [*added, *withdrawn.difference(added)]
    pool.preload(NAMES, keys)
    names = {key: pool.get(NAMES, key) or PoolName() for key in keys}
    pool.preload(_PAGES, [_page(key, name.mentions) for key, name in names.items()])
    changed, doubtful = {}, set[str]()
    for key, name in names.items():
        before = PoolName(dict(name.given), dict(name.made), name.last_day)
        reports = added[key]
        if key in withdrawn:
            reports = _take_mentions(pool, key, name) | reports
            name = PoolName()
        _add_mentions(pool, key, name, reports)
        if (since := _first_difference(before, name)) is not None:
            changed[key] = set(before.made)
            if since <= before.last_day and (before.made or name.made):
                doubtful.update(_mentions(pool, key, name))
    return changed, doubtful


def _mentioning(report: Report) -> tuple[object, ...]:
    return report.day, report.order, report.red, report.blue


def _first_difference(before: Name, after: Name) -> int | None:
    """The earliest day that the two records differ about."""
    firsts = (before.given.items() ^ after.given.items(), before.made.items() ^ after.made.items())
    return min((when[0] for differing in firsts for _, when in differing), default=None)


def _add_mentions(pool: Aggregate, key: str, name: PoolName, reports: Mapping[str, Report]) -> None:
    for subject, report in reports.items():
        for mention in report.red, report.blue:
            if mention.name == key:
                name.note(mention.id, mention.is_given, (report.day, report.order, subject))
        if report.day > name.last_day:
            name.last_day = report.day
    subjects = list(reports)
    while subjects:
        page, room = _page(key, name.mentions), PAGE_LENGTH - name.mentions % PAGE_LENGTH
        earlier = pool.get(_PAGES, page) if room < PAGE_LENGTH else None
        pool.put(_PAGES, page, [*(earlier or ()), *subjects[:room]])
        name.mentions += len(subjects[:room])
        del subjects[:room]
    pool.put(NAMES, key, name if name.mentions else None)


def _take_mentions(pool: Aggregate, key: str, name: PoolName) -> dict[str, Report]:
    """Empty the name's pages. Gives the reports that still mention it."""
    subjects = _mentions(pool, key, name)
    for page in _pages(key, name):
        pool.put(_PAGES, page, None)
    pool.preload(REPORTS, subjects)
    reports = ((subject, pool.get(REPORTS, subject)) for subject in subjects)
    return {at: one for at, one in reports if one and key in (one.red.name, one.blue.name)}


def _mentions(pool: Aggregate, key: str, name: PoolName) -> list[str]:
    pool.preload(_PAGES, pages := _pages(key, name))
    return [subject for page in pages for subject in pool.get(_PAGES, page) or ()]


def _pages(key: str, name: PoolName) -> list[str]:
    return [_page(key, first) for first in range(0, name.mentions, PAGE_LENGTH)]


def _page(key: str, mention: int) -> str:
    return f"{mention // PAGE_LENGTH}/{key}"


def _show_aliases(pool: Aggregate, ids: Iterable[str], aliases: Mapping[str, str]) -> None:
    pool.preload(ALIASES, ids := list(ids))
    for old_id in ids:
        if (person := aliases.get(old_id)) != pool.get(ALIASES, old_id):
            pool.put(ALIASES, old_id, person)
            folder = f"{pool.path}/athletes"
            view = {"path": f"{folder}/{paths.encode(person)}"} if person else None
            pool.show(paths.alias(f"{folder}/{paths.encode(old_id)}"), view)
