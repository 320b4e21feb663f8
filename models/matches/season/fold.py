"""A season's fold. A round changes its match's view at once, and the rest follows in steps:

update ─► match:ID ─┬► matches
                    ├► highlights
                    ├► standings ──┬► teams
                    └► fighter:ID ─┴► leaderboard ─► ranking, until it is done
"""

import heapq
from collections.abc import Collection, Iterator, Sequence
from typing import Any, cast

from roundcast.models.core import paths
from roundcast.models.core.unit import Unit
from roundcast.models.matches.season.fighters import season_of
from roundcast.models.matches.season.figures import parts_of, splits_of, totals_of
from roundcast.models.matches.season.finding import list_fighter
from roundcast.models.matches.season.highlights import (
    HIGHLIGHTS,
    best_rank_in,
    biggest_comebacks,
    biggest_rounds,
)
from roundcast.models.matches.season.leaderboard import choices_of, entrant_of, ranked
from roundcast.models.matches.season.standings import stands_alike
from roundcast.models.matches.season.state import (
    BEST_ROUNDS,
    ENTRANTS,
    FIGHTERS_OF_MATCH,
    MATCHES_OF_FIGHTER,
    SUMMARIES,
    TEAMS,
    ScoredMatch,
    memo_of,
    season_name,
    summaries_in_order,
)
from roundcast.models.matches.season.teams import show_standings, show_teams
from roundcast.models.matches.views import MatchSummary, MatchView
from roundcast.wp_tables.library import Library

RECALLED_A_STEP = 3


class SeasonFold:
    def __init__(self, tables: Library) -> None:
        self._tables = tables

    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        self.show_matches(unit, changed)
        for match_id in changed:
            unit.defer(f"match:{match_id}")

    def follow_up(self, unit: Unit, task: str) -> None:
        match task.split(":", 1):
            case ["match", match_id]:
                self._count_match(unit, match_id)
            case ["fighter", fighter_id]:
                self._show_fighter(unit, fighter_id)
            case ["matches"]:
                _show_match_list(unit)
            case ["highlights"]:
                self._show_highlights(unit)
            case ["standings"]:
                show_standings(unit)
            case ["teams"]:
                show_teams(unit)
            case ["leaderboard"]:
                _start_leaderboard(unit)
            case ["ranking"]:
                _continue_leaderboard(unit)
            case _:
                raise ValueError(f"a season has no task {task!r}")

    def show_matches(self, unit: Unit, match_ids: Sequence[str]) -> None:
        """Score matches from their facts, and show them: no other view may run ahead of those."""
        season, latest = season_name(unit), memo_of(unit).latest
        for match_id, facts in unit.facts(match_ids):
            match = latest[match_id] = ScoredMatch(season, match_id, facts, self._tables)
            path = f"{unit.path}/matches/{paths.encode(match_id)}"
            unit.show(path, match.view)
            unit.enlist("live", path, _live_entry(match.view, path))

    def _recall(self, unit: Unit, lost: Sequence[str]) -> None:
        """Score again matches that the memo has lost."""
        self.show_matches(unit, lost)
        unit.preload(SUMMARIES, lost)
        for match_id in lost:
            match = memo_of(unit).latest[match_id]
            _ = match.appearances  # Now, or one later step would do this for every match.
            # Its table may have come or gone since it was counted.
            if _summary_of(match.view) != unit.get(SUMMARIES, match_id):
                unit.defer(f"match:{match_id}")

    def _count_match(self, unit: Unit, match_id: str) -> None:
        latest, counted = memo_of(unit).latest, memo_of(unit).counted
        if match_id not in latest:
            self.show_matches(unit, [match_id])
        match, previous = latest[match_id], counted.get(match_id)
        counted[match_id] = match
        _store_summary(unit, match_id, match.view)
        unit.put(BEST_ROUNDS, match_id, best_rank_in(match.view) if match.view else None)
        unit.defer("highlights")
        fighter_ids = _store_line_up(unit, match_id, set(match.appearances))
        for fighter_id in sorted(fighter_ids):
            appearance = match.appearances.get(fighter_id)
            if previous is None or previous.appearances.get(fighter_id) != appearance:
                unit.defer(f"fighter:{fighter_id}")

    def _counted(
        self, unit: Unit, match_ids: Collection[str], task: str
    ) -> list[ScoredMatch] | None:
        """None if the task has been put off, until the memo has these matches again."""
        memo = memo_of(unit)
        lost = sorted(match_id for match_id in match_ids if match_id not in memo.latest)
        # After a restart, a long season comes back a few matches at a time, if the memo keeps them.
        if len(lost) > RECALLED_A_STEP and memo.latest:
            self._recall(unit, lost[:RECALLED_A_STEP])
            unit.defer(task)
            return None
        if lost:
            self._recall(unit, lost)
        return [memo.counted.get(match_id) or memo.latest[match_id] for match_id in match_ids]

    def _show_fighter(self, unit: Unit, fighter_id: str) -> None:
        match_ids = unit.get(MATCHES_OF_FIGHTER, fighter_id) or ()
        matches = self._counted(unit, match_ids, f"fighter:{fighter_id}")
        if matches is None:
            return
        appearances = [found for match in matches if (found := match.appearances.get(fighter_id))]
        entrant, view = None, None
        if appearances:
            fighter, timeline = season_of(fighter_id, appearances)
            if team := unit.get(TEAMS, fighter["team_id"]):
                fighter["team"] = team["name"]
            totals, parts = totals_of(timeline), parts_of(timeline)
            entrant = entrant_of(fighter, totals, timeline, parts)
            splits = splits_of(parts, totals)
            view = {"season": season_name(unit), **entrant.row, "splits": splits}
            view["timeline"] = timeline
        path = f"{unit.path}/fighters/{paths.encode(fighter_id)}"
        unit.put(ENTRANTS, fighter_id, entrant)
        unit.show(path, view)
        list_fighter(unit, path, entrant.row if entrant else None, appearances)
        unit.defer("leaderboard")
        unit.defer("teams")

    def _show_highlights(self, unit: Unit) -> None:
        best = heapq.nsmallest(HIGHLIGHTS, unit.everything(BEST_ROUNDS).values())
        matches = self._counted(unit, [match_id for _, _, match_id in best], "highlights")
        if matches is None:
            return
        summaries = unit.everything(SUMMARIES).values()
        view = {
            "season": season_name(unit),
            "rounds": biggest_rounds(match.view for match in matches if match.view),
            "comebacks": biggest_comebacks(summaries),
        }
        unit.show(f"{unit.path}/highlights", view if summaries else None)


def _store_summary(unit: Unit, match_id: str, view: MatchView | None) -> None:
    summary = _summary_of(view)
    stored = unit.get(SUMMARIES, match_id)
    if summary != stored:
        unit.put(SUMMARIES, match_id, summary)
        unit.defer("matches")
        unit.defer("teams" if summary and stored and stands_alike(summary, stored) else "standings")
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


def _show_match_list(unit: Unit) -> None:
    season, matches = season_name(unit), summaries_in_order(unit)
    unit.show(f"{unit.path}/matches", {"season": season, "matches": matches} if matches else None)
    unit.enlist("seasons", unit.path, {"season": season, "path": unit.path} if matches else None)


def _start_leaderboard(unit: Unit) -> None:
    """One that is under way is finished first, so that a run of rounds cannot put it off."""
    memo = memo_of(unit)
    if memo.leaderboard:
        unit.defer("leaderboard")
    else:
        memo.leaderboard = _leaderboard_steps(unit)
        unit.defer("ranking")


def _continue_leaderboard(unit: Unit) -> None:
    memo = memo_of(unit)
    if memo.leaderboard is None:  # The memo was lost, and could be again: do it all now.
        list(_leaderboard_steps(unit))
        return
    try:
        next(memo.leaderboard)
        unit.defer("ranking")
    except StopIteration:
        memo.leaderboard = None


def _leaderboard_steps(unit: Unit) -> Iterator[None]:
    entrants = dict(unit.everything(ENTRANTS))
    choices = choices_of(entrants.values())
    yield
    fighters = yield from ranked(entrants)
    yield
    view = {"season": season_name(unit), "choices": choices, "fighters": fighters}
    unit.show(f"{unit.path}/fighters", view if fighters or unit.everything(SUMMARIES) else None)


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
