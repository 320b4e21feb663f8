from random import Random

import pytest

from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.mma import simulate_mma
from roundcast.simulation.names import invent_names
from roundcast.simulation.season import simulate_season
from tests.matches.feed import views


def matches_of(events):
    return [view for path, view in views(*events).items() if "/matches/" in path]


def test_a_seed_decides_the_season():
    assert simulate_season(1) == simulate_season(1) != simulate_season(2)


@pytest.mark.parametrize("seed", range(5))
def test_every_season_has_each_rare_case(seed):
    matches = matches_of(simulate_season(seed))
    rounds = [row for match in matches for row in match["timeline"]]
    assert [(m["status"], m["warnings"]) for m in matches] == [("final", [])] * 55
    assert {match["rounds"] for match in matches} == {21, 24}
    assert [match["stage"] for match in matches] == ["regular"] * 48 + ["playoffs"] * 7
    assert [match["week"] for match in matches[::6]] == [1, 2, 3, 4, 5, 6, 7, 8, 10, 13]
    assert all(match["time"] and match["venue"] for match in matches)
    assert {row["gender"] for row in rounds} == {"Female", "Male"}
    assert any(match["winner"] == "draw" for match in matches)
    assert any(match["awards"] for match in matches)
    assert any(row["method"] == "dq" for row in rounds)
    assert any(row["revision"] == 2 for row in rounds)


@pytest.mark.parametrize(("matches", "inequality"), [(1, 0), (3, 0.35), (12, 9), (55, 0.35)])
def test_a_season_of_any_size_ends_with_a_match_decided_in_its_last_round(matches, inequality):
    events = simulate_season(4, matches=matches, inequality=inequality)
    assert len(matches_of(events)) == matches
    (last,) = matches_of(events[-25:])
    assert (last["status"], abs(last["timeline"][-1]["home_wpa"])) == ("final", 0.5)


def test_invented_names_never_repeat():
    assert len(set(invent_names(Random(1), 30_000))) == 30_000


WOMEN = "Ada Amara Chloé Dara Elena Farah Hana Imani Inés Leila Marta Nadia Noor Priya Renée Sana"
WOMEN += " Tessa Uma Yara Zoë"


def is_womans(name):
    return name.split()[0] in WOMEN.split()


@pytest.mark.parametrize("seed", [1, 2026])
def test_a_fighters_name_suits_the_gender_of_their_rounds(seed):
    for row in (row for match in matches_of(simulate_season(seed)) for row in match["timeline"]):
        for name in row["home_fighter"], row["away_fighter"]:
            assert is_womans(name) == (row["gender"] == "Female")


@pytest.mark.parametrize("simulate", [simulate_boxing, simulate_mma])
def test_the_careers_in_mens_divisions_have_mens_names(simulate):
    names = {corner.name for bout in simulate(2026) for corner in (bout.red, bout.blue)}
    assert len(names) > 100
    assert not any(map(is_womans, names))
