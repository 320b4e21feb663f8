import datetime as dt
import pkgutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import roundcast
from tests.analysis.league import SEASON, bout, league, result, schedule

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def loaded_by(code):
    script = f"import sys, roundcast; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_every_public_name_is_in_the_manual_and_no_submodule_hides_one():
    manual = MANUAL.read_text()
    assert [n for n in roundcast.__all__ if f"`{n}`" not in manual and f"`{n}(" not in manual] == []
    assert {module.name for module in pkgutil.iter_modules(roundcast.__path__)}.isdisjoint(
        roundcast.__all__
    )
    assert not hasattr(roundcast, "Folded")


def test_importing_loads_nothing_and_using_loads_no_faust():
    assert [name for name in loaded_by("pass") if name.startswith("roundcast.")] == []
    everything = loaded_by("from roundcast import *")
    assert everything.isdisjoint({"faust", "aiokafka", "redis", "matplotlib", "pyarrow", "rich"})


def test_dicts_objects_and_a_data_frames_values_score_alike():
    match = {"season": "2026", "match_id": "1"}
    objects = [
        roundcast.MatchScheduled(**match, home="Phoenix", away="Boston", date=dt.date(2026, 4, 1)),
        roundcast.RoundResult(**match, round=1, home_points=1, away_points=0),
    ]
    framed = [
        schedule(np.int64(1), date=dt.datetime(2026, 4, 1)),
        result(1, np.int64(1), np.float64(1), None, None),
    ]
    [row] = roundcast.score(objects).rows("rounds")
    assert row["home_wp_after"] == pytest.approx(0.581752, abs=1e-6)
    assert roundcast.score(iter(framed)).rows("rounds") == [row]
    assert roundcast.score([objects[0], framed[1]]).rows("rounds") == [row]


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        (result("1", 1, 1, home_points=100), "home_points"),
        (result("1", 1, 1, method=float("nan")), "method"),
        (schedule("1", date=dt.datetime(2026, 4, 1, 20, 30)), "date"),
        (bout("1", "2999-01-01", "A", "B"), "date"),
        (roundcast.BoutCompleted(**bout("1", "2999-01-01", "A", "B")), "date"),
        (schedule("1", home={"a set"}), None),
        (schedule("1", home="\ud800"), None),
        ([schedule("1")], None),
    ],
)
def test_a_bad_event_is_named_by_its_place(bad, field):
    with pytest.raises(roundcast.BadInput) as refusal:
        roundcast.score([roundcast.MatchScheduled(**schedule("1")), bad])
    assert [(p.position, p.field) for p in refusal.value.problems] == [("event 2", field)]


def test_a_misspelt_field_is_warned_of():
    with pytest.warns(UserWarning, match="event 1: unknown field 'round'.*'rounds'"):
        roundcast.score(schedule("1", round=12))


@pytest.mark.parametrize("options", [{"as_of": "1 May"}, {"stage": "playoff"}])
def test_a_bad_option_is_refused_rather_than_ignored(options):
    with pytest.raises(roundcast.BadInput, match=next(iter(options))):
        roundcast.score(league(), **options)


def test_as_of_and_stage_choose_the_matches():
    def matches(**options):
        return [row["match_id"] for row in roundcast.score(league(), **options).rows("matches")]

    assert matches(as_of="2026-05-31") == matches(as_of=dt.datetime(2026, 4, 1, 9)) == ["6"]
    assert matches(stage="playoffs") == ["p1"]


def test_changing_a_view_does_not_change_the_scores():
    scores = roundcast.score(league())
    scores.view(f"{SEASON}/matches/6")["timeline"].clear()
    assert len(scores.view(f"{SEASON}/matches/6")["timeline"]) == 16


def test_what_is_not_there_is_not_found():
    with pytest.raises(roundcast.NotFound, match="Villalobos"):
        roundcast.score(league()).view(f"{SEASON}/fighters/manuel vilalobos")
    with pytest.raises(roundcast.NotFound, match=r"tbl-2026\.1"):
        roundcast.load_table("tbl-1999")
