import math
from random import Random
from statistics import mean, stdev

import pytest

from roundcast.errors import BadInput
from roundcast.models.codec import parse_event
from roundcast.models.matches import sample_of
from roundcast.simulation.season import simulate_season
from roundcast.wp_tables.calibration import calibrate
from roundcast.wp_tables.checks import faults_of
from roundcast.wp_tables.fitting import fit_table
from roundcast.wp_tables.library import Library, shipped_table
from roundcast.wp_tables.sample import Played
from tests.matches.feed import award, fought, schedule, status


def played(*cards):
    outcomes = [0.5 if sum(card) == 0 else float(sum(card) > 0) for card in cards]
    return [Played(str(n), len(c), tuple(c), outcomes[n]) for n, c in enumerate(cards)]


def simulated_fit(inequality):
    events = simulate_season(7, matches=1000, inequality=inequality)
    return fit_table("league", sample_of(events, Library()).matches)


def test_equal_teams_give_back_their_margins_and_a_gamma_near_one():
    fit = simulated_fit(inequality=0)
    low, high = fit.gamma.interval
    assert 0.8 < low < 1 < high < 1.25
    assert fit.table.margins == pytest.approx(shipped_table().margins, abs=0.004)
    assert (fit.table.rounds, fit.warnings, faults_of(fit.table)) == (24, [], [])


def test_unequal_teams_give_a_gamma_above_one():
    low, _ = simulated_fit(inequality=0.5).gamma.interval
    assert low > 1.1


def test_a_fit_agrees_with_a_calculation_by_hand():
    # One up with one to go is 3/4 by coin. Of five such leaders, four win and one draws: 9/10.
    # So 3^γ = 9. A level state then swings 0.4, and a lead of one swings (0.1 + 0.4) / 2.
    fit = fit_table("hand", played([1, 1], [1, 1], [-1, -1], [-1, -1], [1, -1]))
    assert fit.table.recipe.margin_counts == {-1: 10, 1: 10}
    assert fit.gamma.value == pytest.approx(2)
    assert fit.table.win_probability(1, 1) == pytest.approx(0.9)
    assert fit.table.recipe.mean_swing == pytest.approx((0.4 + 0.25) / 2)


def test_the_standard_error_is_about_the_spread_of_gamma_over_many_leagues():
    random = Random(1)
    leagues = [
        played(*(random.choices([-2, -1, 1, 2], k=9) for _ in range(200))) for _ in range(100)
    ]
    gammas = [fit_table("league", matches).gamma for matches in leagues]
    spread = stdev(gamma.value for gamma in gammas)
    assert mean(gamma.standard_error for gamma in gammas) == pytest.approx(spread, rel=0.2)
    assert sum(low < 1 < high for low, high in (gamma.interval for gamma in gammas)) >= 90


def test_the_order_of_the_matches_changes_neither_a_fit_nor_its_calibration():
    matches = sample_of(simulate_season(3), Library()).matches
    assert fit_table("t", matches).table.checksum == fit_table("t", matches[::-1]).table.checksum
    assert calibrate(matches) == calibrate(matches[::-1])


def test_wide_margins_and_mixed_lengths_give_a_sound_table():
    random = Random(2)
    cards = [[random.randint(-20, 20) for _ in range(4)] for _ in range(60)]
    table = fit_table("wide", played(*cards, [99, -99, 3, -3, 7])).table
    assert (table.rounds, max(table.margins), faults_of(table)) == (4, 99, [])
    assert 0 < table.win_probability(-99, 1) < 0.01


@pytest.mark.parametrize(
    ("cards", "gamma", "warning"),
    [
        ([[1, 1, 1]] * 40, 5, "leaders almost always win"),
        ([[1, -2]] * 40, 0.2, "no likelier to win"),
        ([[3]] * 40, 1, "too few rounds began with a lead"),
    ],
)
def test_a_sample_that_cannot_settle_gamma_says_so(cards, gamma, warning):
    fit = fit_table("odd", played(*cards))
    assert (fit.gamma.value, fit.gamma.interval, faults_of(fit.table)) == (gamma, None, [])
    assert warning in fit.warnings[0]


def test_a_tiny_sample_is_fitted_with_a_warning():
    assert "fewer than 30 matches" in fit_table("tiny", played([1, -1, 1])).warnings[0]


@pytest.mark.parametrize(("cards", "cause"), [([], "no fully fought"), ([[0, 0]], "is level")])
def test_a_sample_with_nothing_to_learn_is_refused(cards, cause):
    with pytest.raises(BadInput, match=cause):
        fit_table("none", played(*cards))


MIXED_SEASON = [
    *(schedule(2, match_id="whole"), *fought(1, -2, 5, match_id="whole")),
    *(award(9, 7, 0, match_id="whole"), status("official", "home", match_id="whole")),
    *(schedule(3, match_id="early"), *fought(1, 1, match_id="early")),
    status("official", match_id="early"),
    *(schedule(1, match_id="off"), *fought(1, match_id="off"), status("abandoned", match_id="off")),
    *(schedule(3, match_id="live"), *fought(1, match_id="live")),
    *(schedule(None, match_id="unsized"), *fought(1, match_id="unsized")),
    *fought(1, match_id="loose"),
    schedule(3, match_id="soon"),
]


def test_only_fully_fought_matches_are_fitted_on_and_the_rest_are_accounted_for():
    sample = sample_of(MIXED_SEASON, Library())
    assert sample.matches == [Played("seasons/2026/matches/whole", 2, (1, -2), outcome=0.0)]
    assert sample.left_out == {
        "abandoned matches": 1,
        "awards": 1,
        "matches made official before their last round": 1,
        "matches not yet begun": 1,
        "matches that give no `rounds` and have fewer than the usual 24": 1,
        "matches with fewer rounds than scheduled": 1,
        "matches without a schedule": 1,
        "rounds beyond the schedule": 1,
    }


def test_matches_that_ended_early_can_be_asked_for():
    matches = sample_of(MIXED_SEASON, Library(), ended_early=True).matches
    assert matches[1:] == [Played("seasons/2026/matches/early", 3, (1, 1), outcome=1.0)]


def test_each_match_is_forecast_without_itself():
    # Having seen only margins of 1, the model is sure of a lead of 5, and wrong. Having seen only
    # 5 and 6, it gives a lead of 1 an even chance. The two opening states are even too.
    _, plain = calibrate(played([1, 1], [5, -6])).scores
    assert plain.certain_but_wrong == 1
    assert plain.log_loss == pytest.approx((3 * math.log(2) - math.log(1e-9)) / 4)
    assert plain.brier == pytest.approx((3 * 0.25 + 1) / 4)


def test_the_nine_bins_count_every_round_from_both_sides():
    *_, shipped = calibrate(played([1, 1], [1, -1]), [shipped_table()]).scores
    assert [found.count for found in shipped.bins] == [0, 0, 2, 0, 4, 0, 2, 0, 0]
    assert (shipped.bins[6].low, shipped.bins[6].high, shipped.bins[6].won) == (0.7, 0.85, 0.75)
    assert shipped.bins[6].said == pytest.approx(0.788514, abs=1e-6)
    assert (shipped.bins[0].said, shipped.bins[2].won) == (None, 0.25)


def test_one_match_cannot_be_calibrated():
    with pytest.raises(BadInput, match="2 matches"):
        calibrate(played([1, 1]))


def test_a_fit_on_judges_cards_beats_the_shipped_table_on_held_out_log_loss(shared_data):
    lines = (shared_data / "judges-cards" / "events.jsonl").read_bytes().splitlines()
    result = calibrate(sample_of(map(parse_event, lines), Library()).matches, [shipped_table()])
    fitted, plain, shipped = result.scores
    assert (result.matches, result.rounds) == (2345, 7423)
    assert fitted.log_loss < min(plain.log_loss, shipped.log_loss)
