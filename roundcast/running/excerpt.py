"""The part of a log or a file that a replay plays."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from roundcast.analysis.folded import Folded
from roundcast.analysis.lookup import card_in, find
from roundcast.models.air import QUIET_MS
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.names import name_key
from roundcast.models.core.versions import current_versions
from roundcast.models.events import (
    PEOPLE,
    BoutCompleted,
    BoutScheduled,
    CardEvent,
    ContestChosen,
    MatchEvent,
    PersonMerged,
)
from roundcast.models.projections import subject_at
from roundcast.models.rules import Rules
from roundcast.streams.log import Arrival, Record, moment


@dataclass(frozen=True)
class Excerpt:
    season: str | None
    match: str | None
    card: str | None
    bout: str | None
    until_offset: int | None
    until: dt.datetime | None

    def of(self, arrivals: Sequence[Arrival]) -> list[Arrival]:
        if self.card:
            wanted = _of_card(arrivals, self.card, self.bout)
        else:
            wanted = [(record, event) for record, event in arrivals if self._is_wanted(event)]
        return [
            (record, event)
            for record, event in _with_what_was_on_air(wanted, arrivals)
            if self._was_known(record)
            and (self.until_offset is None or record.offset <= self.until_offset)
        ]

    def careers_before(self, played: Sequence[Event], arrivals: Sequence[Arrival]) -> list[Event]:
        """The other bouts of the played bouts' pools, up to the last that is played."""
        facts = (
            fact
            for subjects in current_versions(played).values()
            for facts in subjects.values()
            for fact in facts.values()
        )
        schedules = [fact for fact in facts if isinstance(fact, BoutScheduled)]
        pools = {paths.join(one.sport, one.pool) for one in schedules if one.pool}
        if not pools:
            return []
        known = Folded((event for record, event in arrivals if self._was_known(record)), Rules())
        last = max((one.date, one.order) for one in schedules)
        # A feed's own result of a played bout would give it away too.
        spoilers = {(at, one.bout_id) for one in schedules for at in (one.card, one.date)}
        meetings = set(map(_meeting, schedules))
        merges = [
            one for pool in sorted(pools) for one in known.events(pool) if one.subject == PEOPLE
        ]
        return merges + [
            bout
            for pool in sorted(pools)
            for bout in known.bouts(pool)
            if (bout.date, bout.order) <= last
            and (bout.from_card or bout.date, bout.bout_id) not in spoilers
            and (bout.from_card or _meeting(bout) not in meetings)
        ]

    def _is_wanted(self, event: Event) -> bool:
        if isinstance(event, MatchEvent):
            return self.season in (None, event.season) and self.match in (None, event.match_id)
        if isinstance(event, PersonMerged) and event.season:
            return self.season in (None, event.season)
        return isinstance(event, CardEvent) and not (self.season or self.match)

    def _was_known(self, record: Record) -> bool:
        return self.until is None or moment(record.appended_ms) <= self.until


def _meeting(bout: BoutScheduled | BoutCompleted) -> tuple[object, ...]:
    return bout.date, *sorted(name_key(corner.name) for corner in (bout.red, bout.blue))


def _with_what_was_on_air(wanted: list[Arrival], arrivals: Sequence[Arrival]) -> list[Arrival]:
    """With the operator's presses, until half an hour after. Earlier ones come at the start."""
    pressed = [one for one in arrivals if one[1].aggregate.startswith(("air/", "brands/"))]
    if not (wanted and pressed):
        return wanted
    first_ms, last_ms = wanted[0][0].appended_ms, wanted[-1][0].appended_ms + QUIET_MS
    played = {(event.aggregate, event.subject) for _, event in wanted}
    merged = []
    for record, event in sorted([*wanted, *pressed], key=itemgetter(0)):
        if isinstance(event, ContestChosen) and subject_at(event.path or "") not in played:
            event = event.model_copy(update={"path": None})
        if record.appended_ms <= last_ms:
            merged.append((record._replace(appended_ms=max(first_ms, record.appended_ms)), event))
    return merged


def _of_card(arrivals: Sequence[Arrival], typed: str, bout: str | None) -> list[Arrival]:
    card = card_in((event for _, event in arrivals), typed)
    night = [(record, event) for record, event in arrivals if event.aggregate == card]
    if bout is None:
        return night
    folded = Folded((event for _, event in night), Rules())
    bout_id = find(folded, f"{card}/bouts/{paths.encode(bout)}")[1]["bout_id"]
    return [(record, event) for record, event in night if event.subject == bout_id]
