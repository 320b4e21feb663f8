"""The fighters or teams that lead in a figure, of one season or of several together."""

from collections.abc import Sequence
from operator import itemgetter

from roundcast.analysis.boards import board, in_a_sentence
from roundcast.analysis.exports import view_rows
from roundcast.analysis.filters import LeaderboardFilter
from roundcast.analysis.folded import Folded
from roundcast.analysis.page import Page, label
from roundcast.analysis.season_tables import FIGHTER_NAMES, TEAM_NAMES
from roundcast.analysis.source import View
from roundcast.columns import TABLES, Column


def best(
    folded: Folded, kind: str, column: Column, filters: LeaderboardFilter, unqualified: bool
) -> list[View]:
    """Of the qualified, or of everyone while nobody is."""
    rows = [row for row in view_rows(folded, kind, filters) if column.value(row) is not None]
    qualified = [row for row in rows if unqualified or row.get("qualified", True)]
    return column.ranked(qualified or rows)


def print_best(kind: str, column: Column, rows: Sequence[View], scope: str) -> None:
    names = list(FIGHTER_NAMES if kind == "fighters" else TEAM_NAMES)
    if len({row["season"] for row in rows}) > 1:
        names.insert(0, label("Season", itemgetter("season")))
    page = Page()
    page.title(f"{scope}: {kind} by {in_a_sentence(column)}")
    board(page, TABLES[kind], rows, names, column.name)
    if not rows:
        page.line("Nobody has this figure yet.")
    page.print()
