"""What a matchup says, against worked examples and against what the fold itself foretold."""

import datetime as dt
import math
from urllib.parse import quote

import pytest
from pydantic import TypeAdapter

from benchmarks.boxing_forecast import fit, read_sample
from roundcast.errors import BadInput
from roundcast.importers.open_boxing import import_open_boxing
from roundcast.models.boxing.forecast import WEIGHTS
from roundcast.models.careers import Matchup
from roundcast.models.codec import dump_event
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.mma import simulate_mma
from tests.boxing import feed as boxing
from tests.matchups.pools import folded, matchup
from tests.mma import feed as mma


def test_a_boxing_forecast_worked_by_hand():
    pool = folded(
        [
            boxing.bout(0, boxing.boxer("Ana", 8, 1), boxing.boxer("Cleo", 15, 0)),
            boxing.bout(100, "Ana", boxing.boxer("Dee", 5, 0)),
            boxing.bout(1461, boxing.boxer("Bea", 3, 2), boxing.boxer("Eve", 1, 4), "blue"),
        ]
    )
    log_odds = (
        0.432 * math.log(11 / 4)  # Ana is 10-1, and Bea 3-3.
        - 0.506 * math.log(2 / 4)
        + 1.162 * ((15 / 20 + 5 / 10) / 2 - 1 / 10)
        + 0.497 * (2 - -1) / 5
        - 0.563 * math.log((1 + 1461 / 365.25) / (1 + 100 / 365.25))
    )
    answer = matchup(pool, "Ana", "Bea", boxing.day(1561))
    assert answer["red_win_probability"] == pytest.approx(1 / (1 + math.exp(-log_odds)))


def test_the_tale_of_the_tape_names_meetings_and_common_opponents_by_todays_corners():
    ana = boxing.boxer("Ana", born="1980-03-01", height_cm=170, reach_cm=175)
    pool = folded(
        [
            boxing.bout(0, ana, "Cleo", division="Flyweight"),
            boxing.bout(10, "Bea", "Ana", method="ko", bout_id="first"),
            *boxing.career("Ana", [()] * 25, start=11),
            boxing.bout(40, "Cleo", "Bea", "draw"),
            boxing.bout(41, "Cleo", "Ana"),
            boxing.bout(50, "Ana", "Bea", "no_contest", bout_id="second"),
        ]
    )
    answer = matchup(pool, "ana", "BEA", dt.date(2000, 2, 29))
    TypeAdapter(Matchup).validate_python(answer, strict=True)
    assert answer["red"] == {
        "id": "ana",
        "name": "Ana",
        "known": True,
        "record": {"wins": 26, "losses": 2, "draws": 0},
        "division": "Flyweight",
        "age": 19,
        "height_cm": 170,
        "reach_cm": 175,
        "form": ["W", "W", "W", "L", "N"],
        "last_bout": "2000-02-20",
        "days_off": 9,
        "score": pool.views["boxing/pro/athletes/ana"]["career"]["p4p"],
    }
    assert answer["meetings"] == [
        {"bout_id": "first", "date": "2000-01-11", "result": "blue", "method": "ko"},
        {"bout_id": "second", "date": "2000-02-20", "result": "no_contest", "method": None},
    ]
    assert answer["common_opponents"] == [
        {"id": "cleo", "name": "Cleo", "red": ["W", "L"], "blue": ["D"]}
    ]
    assert matchup(pool, "ana", "bea", dt.date(2000, 3, 1))["red"]["age"] == 20


def test_every_mma_bout_is_forecast_as_the_fold_forecast_it():
    bouts = simulate_mma(3, bouts=300)
    pool = folded(bouts, mma={"forecast": {"age": -0.2}})
    for bout in bouts:
        history = pool.views[f"{pool.path}/athletes/{quote(bout.red.athlete_id)}/history"]
        (snapshot,) = (one for one in history["snapshots"] if one["bout_id"] == bout.bout_id)
        answer = matchup(pool, bout.red.name, bout.blue.name, bout.date)
        assert answer["red_win_probability"] == snapshot["win_probability"]


def test_a_tournaments_final_counts_its_semi_finals_before_and_after_it_is_fought():
    semis = [mma.bout(0, "A", order=1, method="ko"), mma.bout(0, "B", order=2, result="draw")]
    night = [*semis, mma.bout(0, "A", "B", order=3)]
    before, after = (matchup(folded(bouts), "A", "B", mma.START) for bouts in (semis, night))
    assert before == after
    assert before["red"]["form"] == ["W"]
    assert before["red_win_probability"] == mma.snapshots_of(night)[-1]["win_probability"]


@pytest.mark.parametrize("simulate", [simulate_boxing, simulate_mma])
def test_later_bouts_change_no_dated_matchup_and_corners_only_swap_it(simulate):
    bouts = simulate(5, bouts=400)
    bout = bouts[250]
    then, now = folded(bouts[:251]), folded(bouts)
    answer = matchup(now, bout.red.name, bout.blue.name, bout.date)
    assert answer == matchup(then, bout.red.name, bout.blue.name, bout.date)
    assert answer["red"]["record"] != matchup(now, bout.red.name, bout.blue.name)["red"]["record"]
    swapped = matchup(now, bout.blue.name, bout.red.name, bout.date)
    assert swapped["red_win_probability"] == pytest.approx(1 - answer["red_win_probability"])
    assert (swapped["red"], swapped["blue"]) == (answer["blue"], answer["red"])


def test_a_boxers_record_on_the_night_is_the_one_that_the_feed_gave_for_it():
    pool = folded([boxing.bout(0, boxing.boxer("Ana", 20, 1, 2), "Bea")])
    answer = matchup(pool, "Ana", "Bea", boxing.day(0))
    assert answer["red"]["record"] == {"wins": 20, "losses": 1, "draws": 2}
    assert answer["meetings"] == []


def test_the_widest_mismatch_is_still_no_certainty():
    best, worst = boxing.boxer("Ana", 10**6, 0), boxing.boxer("Bea", 0, 10**6)
    pool = folded([boxing.bout(dt.date.min, "Cleo", worst), boxing.bout(0, best, "Cleo")])
    assert 0.99 < matchup(pool, "Ana", "Bea")["red_win_probability"] < 1
    assert 0 < matchup(pool, "Bea", "Ana")["red_win_probability"] < 0.01


def test_without_built_in_ratings_the_chances_are_even_and_it_says_so():
    pool = folded([mma.bout(0, mma.fighter("A", 80), "B")], mma={"built_in_ratings": False})
    answer = matchup(pool, "A", "B")
    assert (answer["red_win_probability"], answer["red"]["score"]) == (0.5, 80)
    assert "built_in_ratings is off" in answer["warnings"][0]


@pytest.fixture
def namesakes():
    first, second = (mma.fighter("Bruno Silva", id=key) for key in ("b1", "b2"))
    maiden, married = (mma.fighter(name, id="t") for name in ("Tecia Torres", "Tecia Núñez"))
    return folded([mma.bout(0, first, maiden, division="Flyweight"), mma.bout(1, married, second)])


def test_an_athlete_is_found_by_id_or_by_any_whole_name_fought_under(namesakes):
    for typed in ("t", "tecia  TORRES", "Tecia Nunez"):
        answer = matchup(namesakes, typed, "b2")
        assert (answer["red"]["name"], answer["warnings"]) == ("Tecia Núñez", [])


@pytest.mark.parametrize("typed", ["Tecia", "Tecia Tores", "Tesia Torres"])
def test_any_other_name_is_a_debutant_with_a_warning_that_names_the_closest(namesakes, typed):
    answer = matchup(namesakes, "b1", typed)
    assert (answer["red"]["known"], answer["blue"]["known"]) == (True, False)
    (warning,) = answer["warnings"]
    assert warning.startswith(f"'{typed}' is taken for a debutant")
    assert warning.endswith("Did you mean Tecia Núñez (id t, 1-1-0, Flyweight)?")


@pytest.mark.parametrize(
    ("red", "blue", "message"),
    [
        ("t", "bruno silva", r"blue: 2 people .*\(id b1, 1-0-0, Flyweight\) or .*\(id b2, 0-1-0\)"),
        ("t", "Tecia Torres", "red and blue are the same athlete, 'Tecia Núñez'"),
        ("New Face", "new  face", "red and blue are the same athlete"),
        (" ", "t", "red: must be text of 1 to 200 characters"),
    ],
)
def test_corners_that_do_not_name_two_people_are_refused(namesakes, red, blue, message):
    with pytest.raises(BadInput, match=message):
        matchup(namesakes, red, blue)


def test_the_boxing_weights_are_those_of_the_title_bouts_before_2010(shared_data, tmp_path):
    bouts = import_open_boxing(shared_data / "boxing-titles").events
    (tmp_path / "titles.jsonl").write_bytes(b"\n".join(map(dump_event, bouts)))
    sample = read_sample([tmp_path / "titles.jsonl"])
    earlier = sample.year < 2010
    assert fit(sample.leads[earlier], sample.red_won[earlier]) == list(WEIGHTS)
