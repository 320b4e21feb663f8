"""The shipped table against the league's published figures."""

from fractions import Fraction
from hashlib import sha256

import pytest

from roundcast.errors import BadInput
from roundcast.wp_tables.checks import PUBLISHED_RECIPE, faults_of
from roundcast.wp_tables.library import shipped_table
from roundcast.wp_tables.table import Table, build_table

TABLE = shipped_table()
wp = TABLE.win_probability


def test_all_1025_published_cells_are_reproduced():
    # The SHA-256 of the league's printed percentages, row by row with spaces between them.
    published = "77f69cbd2d1ad1f34b12d5e5e5ec490f3f9e4f60bca67c778c0c90eec77efdd0"
    cells = (f"{100 * wp(lead, left):.1f}" for lead in range(20, -21, -1) for left in range(25))
    assert sha256(" ".join(cells).encode()).hexdigest() == published


@pytest.mark.parametrize(
    ("lead", "rounds_left", "expected"),
    [(1, 1, 0.788514), (7, 2, 0.999963), (1, 23, 0.581752), (5, 12, 0.915959), (3, 4, 0.929089)],
)
def test_win_probability_matches_the_reference_to_six_decimals(lead, rounds_left, expected):
    assert round(wp(lead, rounds_left), 6) == expected


@pytest.mark.parametrize(
    ("lead", "rounds_left", "expected"),
    [(0, 24, 1.319), (0, 12, 1.855), (0, 1, 6.625), (3, 4, 1.001), (10, 8, 0.016), (0, 0, 0)],
)
def test_leverage_matches_the_reference_from_either_side(lead, rounds_left, expected):
    assert round(TABLE.leverage(lead, rounds_left), 3) == expected
    assert round(TABLE.leverage(-lead, rounds_left), 3) == expected


@pytest.mark.parametrize(
    ("margin", "expected"),
    [(0, 0), (1, 0.061960), (2, 0.121034), (3, 0.174726), (4, 0.221511), (40, 0.221511)],
)
def test_a_margin_has_its_neutral_value_up_to_the_widest_seen(margin, expected):
    assert round(TABLE.neutral(margin), 6) == expected
    assert round(TABLE.neutral(-margin), 6) == -expected


def test_the_two_sides_chances_add_up_to_one_everywhere():
    assert {wp(d, r) + wp(-d, r) for r in range(100) for d in range(4 * r + 3)} == {1.0}


def test_only_a_lead_that_cannot_be_caught_is_certain():
    assert wp(-12, 3) > 0
    assert (wp(-13, 3), wp(13, 3), TABLE.leverage(13, 3)) == (0, 1, 0)


def test_a_match_longer_than_the_stored_grid_follows_the_same_formula():
    ways = {0: 1}
    for _ in range(30):
        earlier, ways = ways, {}
        for gain, count in earlier.items():
            for margin, times in PUBLISHED_RECIPE.margin_counts.items():
                ways[gain + margin] = ways.get(gain + margin, 0) + count * times
    for lead in (-100, -7, 1, 25):
        wins = sum(count for gain, count in ways.items() if lead + gain > 0)
        w = (wins + Fraction(ways[-lead], 2)) / 2628**30
        ahead, behind = float(w) ** 1.4164008922, float(1 - w) ** 1.4164008922
        assert wp(lead, 30) == pytest.approx(ahead / (ahead + behind), rel=1e-12, abs=0)


def test_the_digits_do_not_depend_on_which_longer_match_came_first():
    one, other = build_table(PUBLISHED_RECIPE), build_table(PUBLISHED_RECIPE)
    other.win_probability(0, 99)
    assert one.win_probability(3, 26) == other.win_probability(3, 26)
    assert one.leverage(3, 26) == other.leverage(3, 26)
    assert one.checksum == other.checksum


@pytest.mark.parametrize("rounds_left", [-1, 100])
def test_rounds_left_outside_the_limits_are_refused(rounds_left):
    with pytest.raises(BadInput, match="from 0 to 99"):
        wp(0, rounds_left)


def test_the_shipped_file_is_what_its_published_inputs_build():
    assert faults_of(TABLE) == []


def test_the_shipped_table_never_changes_under_its_name():
    assert TABLE.checksum == "3ebcd23a04b8b2142fa23f876d50084b8cf9d81f0fb1907d5cbc68d86c11cd5f"


def test_a_build_from_other_inputs_misses_the_published_checksums():
    faults = faults_of(build_table(PUBLISHED_RECIPE.model_copy(update={"gamma": 1.4})))
    assert any("0.788514 is published" in fault for fault in faults)


def test_a_grid_that_its_inputs_do_not_give_is_a_fault():
    other = PUBLISHED_RECIPE.model_copy(update={"name": "other", "gamma": 1.5})
    assert "win_probability grid" in faults_of(Table(other, TABLE.grids))[0]
