"""A worker that takes over a season may have other tables than the one before it."""

import pytest

from roundcast.models.core.standing import standing
from roundcast.models.matches import SeasonFold
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_unit
from roundcast.wp_tables.library import Library, shipped_table
from roundcast.wp_tables.table import build_table
from tests.matches.feed import fought, schedule

SEASON = "seasons/2026"
MATCHES = standing(
    [
        *(schedule(table="ours"), *fought(1, -2)),
        *(schedule(match_id="2"), *fought(4, away_fighter="Cy", match_id="2")),
    ]
)[SEASON]


@pytest.fixture
def with_ours(tmp_path):
    library = Library(tmp_path)
    library.add(build_table(shipped_table().recipe.model_copy(update={"name": "ours"})))
    return library


def finish(season, tables):
    """Do the deferred steps, losing the memo before each."""
    while season.tasks:
        season.memo.clear()
        SeasonFold(tables).follow_up(season, season.tasks.popitem()[0])


def test_a_table_that_arrives_before_the_follow_ups_reaches_the_match_too(with_ours):
    season = fold_unit(SEASON, MATCHES, Rules())
    SeasonFold(Library()).update(season, ["1"])
    assert season.views[f"{SEASON}/matches/1"]["home_wp"] is None
    finish(season, with_ours)
    assert season.views[f"{SEASON}/fighters/ann"]["rounds"] == 3
    assert season.views == fold_unit(SEASON, MATCHES, Rules(with_ours)).views


def test_a_table_that_is_lost_leaves_both_fighters_and_the_match_together(with_ours):
    season = fold_unit(SEASON, MATCHES, Rules(with_ours))
    SeasonFold(Library()).update(season, ["2"])
    finish(season, Library())
    assert season.views[f"{SEASON}/fighters/ann"]["rounds"] == 1
    assert season.views == fold_unit(SEASON, MATCHES, Rules()).views
