"""A season's fold. A round changes its match's view at once, and the rest follows in steps:

    update ─► match:ID ─┬► fighter:ID ─► leaderboard
                        └► matches (the list and the standings)

Only small totals are stored. Rounds are kept once, as facts, and scored again when needed.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

import orjson

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.unit import Shelf, Unit
from roundcast.models.matches.card import read_card
from roundcast.models.matches.fighters import Appearance, appearances_in, by_wpa, season_of
from roundcast.models.matches.match import match_view
from roundcast.models.matches.standings import standings_of
from roundcast.models.matches.views import FighterRow, MatchSummary, MatchView
from roundcast.wp_tables.library import Library

RECALLED_A_STEP = 3

SUMMARIES: Shelf[MatchSummary] = Shelf("summaries", orjson.dumps, orjson.loads)
FIGHTER_ROWS: Shelf[FighterRow] = Shelf("fighter-rows", orjson.dumps, orjson.loads)


def _id_sets(name: str) -> Shelf[set[str]]:
    return Shelf(name, lambda ids: orjson.dumps(sorted(ids)), lambda raw: set(orjson.loads(raw)))


FIGHTERS_OF_MATCH = _id_sets("match-fighters")
MATCHES_OF_FIGHTER = _id_sets("fighter-matches")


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


class Memo(NamedTuple):
    """Matches by id. Either may lack any match: that costs time, and changes no result."""

    latest: dict[str, ScoredMatch]
    counted: dict[str, ScoredMatch]
    """As the `match` step last saw them. Fighters' pages are made from these."""


class SeasonFold:
    def __init__(self, tables: Library) -> None:
        self._tables = tables

    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        self._score(unit, changed)
        for match_id in changed:
            unit.defer(f"match:{match_id}")

    def follow_up(self, unit: Unit, task: str) -> None:
        match task.split(":", 1):
            case ["match", match_id]:
                self._count_match(unit, match_id)
            case ["fighter", fighter_id]:
                self._show_fighter(unit, fighter_id)
            case ["matches"]:
                _show_matches(unit)
            case ["leaderboard"]:
                _show_leaderboard(unit)
            case _:
                raise ValueError(f"a season has no task {task!r}")

    def _score(self, unit: Unit, match_ids: Sequence[str]) -> None:
        """Score matches from their facts, and show them: no other view may run ahead of those."""
        season, latest = _season(unit), _memo(unit).latest
        for match_id, facts in unit.facts(match_ids):
            match = latest[match_id] = ScoredMatch(season, match_id, facts, self._tables)
            path = f"{unit.path}/matches/{paths.encode(match_id)}"
            unit.show(path, match.view)
            unit.enlist("live", path, _live_entry(match.view, path))

    def _recall(self, unit: Unit, lost: Sequence[str]) -> None:
        """Score again matches that the memo has lost."""
        self._score(unit, lost)
        unit.preload(SUMMARIES, lost)
        for match_id in lost:
            match = _memo(unit).latest[match_id]
            _ = match.appearances  # Now, or one later step would do this for every match.
            # Its table may have come or gone since it was counted.
            if _summary_of(match.view) != unit.get(SUMMARIES, match_id):
                unit.defer(f"match:{match_id}")

    def _count_match(self, unit: Unit, match_id: str) -> None:
        latest, counted = _memo(unit)
        if match_id not in latest:
            self._score(unit, [match_id])
        match, previous = latest[match_id], counted.get(match_id)
        counted[match_id] = match
        _store_summary(unit, match_id, match.view)
        fighter_ids = _store_line_up(unit, match_id, set(match.appearances))
        for fighter_id in sorted(fighter_ids):
            appearance = match.appearances.get(fighter_id)
            if previous is None or previous.appearances.get(fighter_id) != appearance:
                unit.defer(f"fighter:{fighter_id}")

    def _show_fighter(self, unit: Unit, fighter_id: str) -> None:
        latest, counted = _memo(unit)
        match_ids = unit.get(MATCHES_OF_FIGHTER, fighter_id) or set()
        lost = sorted(match_id for match_id in match_ids if match_id not in latest)
        # After a restart, a long season comes back a few matches at a time, if the memo keeps them.
        if len(lost) > RECALLED_A_STEP and latest:
            self._recall(unit, lost[:RECALLED_A_STEP])
            unit.defer(f"fighter:{fighter_id}")
            return
        if lost:
            self._recall(unit, lost)
        matches = [counted.get(match_id) or latest[match_id] for match_id in match_ids]
        appearances = [found for match in matches if (found := match.appearances.get(fighter_id))]
        row, view = None, None
        if appearances:
            row, timeline = season_of(fighter_id, appearances)
            view = {"season": _season(unit), **row, "timeline": timeline}
        unit.put(FIGHTER_ROWS, fighter_id, row)
        unit.show(f"{unit.path}/fighters/{paths.encode(fighter_id)}", view)
        unit.defer("leaderboard")


def _store_summary(unit: Unit, match_id: str, view: MatchView | None) -> None:
    summary = _summary_of(view)
    stored = unit.get(SUMMARIES, match_id)
    if summary != stored:
        unit.put(SUMMARIES, match_id, summary)
        unit.defer("matches")
        if summary is None or stored is None:
            # The leaderboard, even an empty one, exists just as long as the season has a match.
            unit.defer("leaderboard")


def _store_line_up(unit: Unit, match_id: str, line_up: set[str]) -> set[str]:
    """Note who is in a match. Gives everyone who is in it, or was."""
    stored = unit.get(FIGHTERS_OF_MATCH, match_id) or set()
    if moved := line_up ^ stored:
        unit.put(FIGHTERS_OF_MATCH, match_id, line_up or None)
        unit.preload(MATCHES_OF_FIGHTER, moved)
        for fighter_id in moved:
            match_ids = unit.get(MATCHES_OF_FIGHTER, fighter_id) or set()
            if fighter_id in line_up:
                match_ids.add(match_id)
            else:
                match_ids.discard(match_id)
            unit.put(MATCHES_OF_FIGHTER, fighter_id, match_ids or None)
    return line_up | stored


def _show_matches(unit: Unit) -> None:
    matches = sorted(
        unit.everything(SUMMARIES).values(), key=lambda m: (m["date"] or "", m["match_id"])
    )
    _show_for_season(unit, "matches", matches, exists=bool(matches))
    _show_for_season(unit, "teams", standings_of(matches), exists=bool(matches))
    entry = {"season": _season(unit), "path": unit.path}
    unit.enlist("seasons", unit.path, entry if matches else None)


def _show_leaderboard(unit: Unit) -> None:
    fighters = by_wpa(unit.everything(FIGHTER_ROWS).values())
    exists = bool(fighters or unit.everything(SUMMARIES))
    _show_for_season(unit, "fighters", fighters, exists)


def _show_for_season(unit: Unit, name: str, rows: Sequence[object], exists: bool) -> None:
    unit.show(f"{unit.path}/{name}", {"season": _season(unit), name: rows} if exists else None)


def _live_entry(view: MatchView | None, path: str) -> dict[str, Any] | None:
    if view is None or view["status"] != "live":
        return None
    return {
        "season": view["season"],
        "match_id": view["match_id"],
        "home": view["home"],
        "away": view["away"],
        "path": path,
    }


def _summary_of(view: MatchView | None) -> MatchSummary | None:
    if view is None:
        return None
    fields: dict[str, object] = dict(view)
    return cast(MatchSummary, {name: fields[name] for name in MatchSummary.__annotations__})


def _season(unit: Unit) -> str:
    return paths.split(unit.path)[1]


def _memo(unit: Unit) -> Memo:
    memo: Memo = unit.memo.get("matches") or unit.memo.setdefault("matches", Memo({}, {}))
    return memo
