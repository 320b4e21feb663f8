"""A match's standing facts, sorted into what counts, what waits and what is held."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Literal, cast

from roundcast.models.core.event import Event
from roundcast.models.events import AnyMatchEvent, MatchScheduled, MatchStatus, RoundResult
from roundcast.models.matches.views import Status, Winner
from roundcast.wp_tables.library import DEFAULT_TABLE, Library, shipped_table
from roundcast.wp_tables.table import Table

_DISQUALIFICATION = re.compile(r"(?<![a-z])(?<!no )(d[./ -]{0,2}q('?e?d)?|dsq|disq[a-z]*)(?![a-z])")
_AWARD = re.compile(r"(admin[a-z.]* +)?award")


@dataclass(slots=True)
class MatchFacts:
    """Everything about a match that may be shown. Of a held round, only the number is here."""

    schedule: MatchScheduled | None
    table_name: str | None
    table: Table | None
    rounds: int | None
    """Scheduled rounds."""
    fought: list[RoundResult]
    awards: list[RoundResult]
    beyond_schedule: list[int]
    hold_through_round: int | None
    held: list[int]
    ruling: MatchStatus | None

    @property
    def is_blank(self) -> bool:
        """A void, a hold or a ruling does not make a match by itself."""
        return not (self.schedule or self.fought or self.awards or self.held)

    @property
    def is_fully_fought(self) -> bool:
        return len(self.fought) == self.rounds

    @property
    def status(self) -> Status:
        if self.ruling and self.ruling.status != "open":
            return self.ruling.status
        if self.schedule is None:
            return "waiting"
        if self.is_fully_fought:
            return "final"
        return "live" if self.fought else "scheduled"

    @property
    def winner(self) -> Winner | None:
        """The official result."""
        status = self.status
        if status == "official" and self.ruling and self.ruling.winner:
            return self.ruling.winner
        if status in ("final", "official"):
            return leader(*score_of(self.fought + self.awards))
        return None


def read_card(facts: Iterable[Event], tables: Library) -> MatchFacts:
    schedule, results, ruling, through_round = _by_type(facts)
    held = []
    if through_round is not None:
        held = [result.round for result in results if result.round > through_round]
        results, ruling = results[: len(results) - len(held)], None
    if schedule and ruling and ruling.status == "cancelled":
        results = []

    table_name, table, rounds = None, None, None
    if schedule:
        table_name = schedule.table or DEFAULT_TABLE
        found = tables.find(table_name)
        table = found if isinstance(found, Table) else None
        rounds = schedule.rounds or (table or shipped_table()).rounds

    card = MatchFacts(schedule, table_name, table, rounds, [], [], [], through_round, held, ruling)
    for result in results:
        if kind_of(result.method) == "award":
            card.awards.append(result)
        elif rounds is None or result.round <= rounds:
            card.fought.append(result)
        else:
            card.beyond_schedule.append(result.round)
    return card


def _by_type(
    facts: Iterable[Event],
) -> tuple[MatchScheduled | None, list[RoundResult], MatchStatus | None, int | None]:
    schedule, results, ruling, through_round = None, [], None, None
    # pydantic makes a failing isinstance slow, and this is a round's hottest loop.
    for fact in cast(Iterable[AnyMatchEvent], facts):
        if fact.type == "round_result":
            results.append(fact)
        elif fact.type == "match_scheduled":
            schedule = fact
        elif fact.type == "match_status":
            ruling = fact
        elif fact.type == "match_hold":
            through_round = fact.through_round
    return schedule, sorted(results, key=attrgetter("round")), ruling, through_round


@lru_cache(maxsize=1024)
def kind_of(method: str | None) -> Literal["dq", "award", "ordinary"]:
    """`DQ`, `D.Q.`, `DSQ` and `win by disqualification` are all one method."""
    text = unicodedata.normalize("NFKC", method or "").casefold()
    if _AWARD.fullmatch(text):
        return "award"
    return "dq" if _DISQUALIFICATION.search(text) else "ordinary"


def score_of(results: list[RoundResult]) -> tuple[int, int]:
    return sum([r.home_points for r in results]), sum([r.away_points for r in results])


def leader(home_score: int, away_score: int) -> Winner:
    if home_score == away_score:
        return "draw"
    return "home" if home_score > away_score else "away"
