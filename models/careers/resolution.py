"""From a pool's reports to its bouts: each once, and between the right people."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from roundcast.models.careers.register import NAMES, REPORTS, ROOTS, Filed, people_of, register
from roundcast.models.careers.reports import Report, bouts_of
from roundcast.models.core.aggregate import Aggregate, StateStore
from roundcast.models.core.draft import Draft
from roundcast.models.core.event import Event
from roundcast.models.core.fields import Part
from roundcast.models.core.versions import Subjects
from roundcast.models.events import PEOPLE, BoutCompleted, Corner, merges_in

MEETINGS = StateStore[list[str]]("meetings", orjson.dumps, orjson.loads)
"""The subjects of each meeting's reports."""
_OF_THE_BILLING = ("division", "limit_lb", "title")
_OF_AN_ATHLETE = Corner.model_fields.keys() - {"name", "id"}


class MergedCorner(Corner):
    """Of someone who has been merged into another. The name that stays is the other's."""


def changed_bouts(
    pool: Aggregate, changed: Sequence[str]
) -> Iterator[tuple[str, BoutCompleted | None]]:
    """By its report's subject, each bout that may differ from what was folded, or None if gone."""
    filed = _file(pool, [subject for subject in dict.fromkeys(changed) if subject != PEOPLE])
    merges = merges_in(*(facts for _, facts in pool.facts([PEOPLE]))) if PEOPLE in changed else None
    roots_before = pool.get(ROOTS, "") or {}
    doubtful = sorted(register(pool, filed, merges) - filed.keys())
    roots = pool.get(ROOTS, "") or {}

    pool.preload(REPORTS, doubtful)
    reports = {subject: report for subject in doubtful if (report := pool.get(REPORTS, subject))}
    _preload_names(pool, reports.values())
    for subject, report in reports.items():
        if (people_of(pool, report, roots), _merged(report, roots)) != (
            report.people,
            _merged(report, roots_before),
        ):
            filed[subject] = report, report

    moved = _meet(pool, filed, roots)
    yield from ((subject, None) for subject, stands in moved.items() if not stands)
    yield from _resolved(pool, [subject for subject, stands in moved.items() if stands])


def bouts_by_key(pool: Aggregate, subjects: Sequence[str]) -> list[BoutCompleted]:
    """Some bouts that count, as they were folded."""
    pool.preload(REPORTS, subjects)
    return [bout for _, bout in _resolved(pool, subjects) if bout]


def resolve(path: str, subjects: Subjects) -> tuple[Draft, list[BoutCompleted]]:
    """A whole pool's resolution, and the bouts that count, with no career folded."""
    pool = Draft(path, lambda wanted: ((key, list(subjects[key].values())) for key in wanted))
    return pool, [bout for _, bout in changed_bouts(pool, list(subjects)) if bout]


def reported(facts: Iterable[Event]) -> BoutCompleted | None:
    """The report that one subject's facts come to, if it is not voided."""
    for fact in facts:
        if type(fact) is BoutCompleted:
            return fact
    return None


def _file(pool: Aggregate, subjects: Sequence[str]) -> Filed:
    filed: Filed = {}
    pool.preload(REPORTS, subjects)
    for subject, facts in pool.facts(subjects):
        old, bout = pool.get(REPORTS, subject), reported(facts)
        new = Report.of(bout) if bout else None
        if not (old and new and new.digest and new.digest == old.digest):
            filed[subject] = old, new
            pool.put(REPORTS, subject, new)
    return filed


def _meet(pool: Aggregate, filed: Filed, roots: Mapping[str, str]) -> dict[str, bool]:
    """Put each report in its meeting. Gives those to fold again, and whether each now stands."""
    _preload_names(pool, (new for _, new in filed.values() if new))
    meetings: dict[str, dict[str, Report]] = {}
    moved: dict[str, bool] = {}
    for subject, (old, new) in filed.items():
        if old:
            meetings.setdefault(old.meeting, {})
            if old.stands:
                moved[subject] = False
        if new:
            new.people, new.stands = people_of(pool, new, roots), False
            meetings.setdefault(new.meeting, {})[subject] = new

    pool.preload(MEETINGS, meetings)
    others = {
        key: [subject for subject in stored if subject not in filed]
        for key in meetings
        if (stored := pool.get(MEETINGS, key))
    }
    pool.preload(REPORTS, [subject for subjects in others.values() for subject in subjects])
    for key, meeting in meetings.items():
        for subject in others.get(key, ()):
            if other := pool.get(REPORTS, subject):
                meeting[subject] = other
        pool.put(MEETINGS, key, list(meeting) or None)
        bouts = {bout[0]: tuple(bout[1:]) for bout in bouts_of(meeting)}
        for subject, report in meeting.items():
            stands, rest = subject in bouts, bouts.get(subject, ())
            if (stands, rest) != (report.stands, report.others) or filed.keys() & rest:
                moved[subject], report.stands, report.others = stands, stands, rest
            pool.put(REPORTS, subject, report)
    return moved


def _preload_names(pool: Aggregate, reports: Iterable[Report]) -> None:
    pool.preload(NAMES, (one.name for report in reports for one in (report.red, report.blue)))


def _merged(report: Report, roots: Mapping[str, str]) -> tuple[bool, bool]:
    return report.red.id in roots, report.blue.id in roots


def _resolved(
    pool: Aggregate, subjects: Sequence[str]
) -> Iterator[tuple[str, BoutCompleted | None]]:
    roots = pool.get(ROOTS, "") or {}
    for subject, facts in pool.facts(subjects):
        bout, report = reported(facts), pool.get(REPORTS, subject)
        if bout and report and report.others:
            bout = _filled_in(pool, bout, report)
        if bout and report and report.people != (report.red.id, report.blue.id):
            corners = bout.red, bout.blue
            red, blue = map(_corner_of, corners, report.people, _merged(report, roots))
            bout = bout.model_copy(update={"red": red, "blue": blue})
        yield subject, bout


def _filled_in(pool: Aggregate, bout: BoutCompleted, report: Report) -> BoutCompleted:
    """With what only the bout's other reports know of the billing and the athletes."""
    pool.preload(REPORTS, report.others)
    for subject, facts in pool.facts(report.others):
        if (other := reported(facts)) and (its := pool.get(REPORTS, subject)):
            red, blue = (other.red, other.blue)[:: 1 if its.people == report.people else -1]
            corners = {
                "red": bout.red.model_copy(update=_lacking(bout.red, red, _OF_AN_ATHLETE)),
                "blue": bout.blue.model_copy(update=_lacking(bout.blue, blue, _OF_AN_ATHLETE)),
            }
            bout = bout.model_copy(update=corners | _lacking(bout, other, _OF_THE_BILLING))
    return bout


def _lacking(own: Part, other: Part, fields: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(other, name) for name in fields if getattr(own, name) is None}


def _corner_of(sent: Corner, person: str, is_merged: bool) -> Corner:
    corner = sent.model_copy(update={"id": person})
    return MergedCorner.model_construct(**vars(corner)) if is_merged else corner
