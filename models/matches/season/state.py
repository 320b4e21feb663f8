"""A season's running state. Rounds are kept once, as facts, and scored again when needed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import orjson

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.unit import Shelf, Unit, View
from roundcast.models.matches.card import read_card
from roundcast.models.matches.match import match_view
from roundcast.models.matches.season.fighters import Appearance, appearances_in
from roundcast.models.matches.season.highlights import Rank
from roundcast.models.matches.season.leaderboard import Entrant
from roundcast.models.matches.season.strength import Meetings
from roundcast.models.matches.views import MatchSummary, TeamRow
from roundcast.wp_tables.library import Library


def _id_sets(name: str) -> Shelf[set[str]]:
    return Shelf(name, lambda ids: orjson.dumps(sorted(ids)), lambda raw: set(orjson.loads(raw)))


def _decode_entrant(raw: bytes) -> Entrant:
    row, meetings, occurrences = orjson.loads(raw)
    return Entrant(row, Meetings(*meetings), list(map(tuple, occurrences)))


SUMMARIES: Shelf[MatchSummary] = Shelf("summaries", orjson.dumps, orjson.loads)
BEST_ROUNDS: Shelf[Rank] = Shelf("best-rounds", orjson.dumps, lambda raw: tuple(orjson.loads(raw)))
FIGHTERS_OF_MATCH = _id_sets("match-fighters")
MATCHES_OF_FIGHTER = _id_sets("fighter-matches")
ENTRANTS: Shelf[Entrant] = Shelf(
    "entrants",
    lambda one: orjson.dumps([one.row, [*one.meetings], one.occurrences]),
    _decode_entrant,
)
TEAMS: Shelf[TeamRow] = Shelf("teams", orjson.dumps, orjson.loads)


class ScoredMatch:
    def __init__(
        self, season: str, match_id: str, facts: Collection[Event], tables: Library
    ) -> None:
        card = read_card(facts, tables)
        self.view = None if card.is_blank else match_view(season, match_id, card)
        self._table = card.table

    @cached_property
    def appearances(self) -> dict[str, Appearance]:
        return appearances_in(self.view, self._table) if self.view and self._table else {}


@dataclass
class Memo:
    """It may lack anything: that costs time, and changes no result."""

    latest: dict[str, ScoredMatch] = field(default_factory=dict)
    counted: dict[str, ScoredMatch] = field(default_factory=dict)
    """As the `match` step last saw them. Fighters' pages and highlights are made from these."""
    teams: dict[str, View] = field(default_factory=dict)
    """The pages last shown."""
    leaderboard: Iterator[None] | None = None
    """The one being worked out."""


def memo_of(unit: Unit) -> Memo:
    memo: Memo = unit.memo.get("season") or unit.memo.setdefault("season", Memo())
    return memo


def season_name(unit: Unit) -> str:
    return paths.split(unit.path)[1]


def summaries_in_order(unit: Unit) -> list[MatchSummary]:
    summaries = unit.everything(SUMMARIES).values()
    return sorted(summaries, key=lambda match: (match["date"] or "", match["match_id"]))
