"""A folder of tables that is named must exist. The default one need not."""

import os

import pytest

import roundcast
from tests import harness
from tests.streams.feeds import as_lines, result, schedule


def test_a_mistyped_folder_is_an_error_however_it_is_given(tmp_path):
    by_option = harness.roundcast("table", "check", "--tables", "tabels", cwd=tmp_path)
    variable = os.environ | {"ROUNDCAST_TABLES": "tabels"}
    by_variable = harness.roundcast("worker", cwd=tmp_path, env=variable)
    for refused, place in ((by_option, "--tables"), (by_variable, "ROUNDCAST_TABLES")):
        assert refused.returncode == 1
        assert f"{place}: Directory 'tabels' does not exist" in refused.stderr
    with pytest.raises(roundcast.Misconfigured, match="tabels"):
        roundcast.score([schedule()], tables=tmp_path / "tabels")


def test_fit_creates_the_folder_that_it_is_given(tmp_path):
    rounds = [result(n, int(n != m), int(n == m), str(m)) for m in range(30) for n in (1, 2, 3)]
    season = as_lines([*(schedule(str(m), rounds=3) for m in range(30)), *rounds])
    harness.roundcast(
        "table", "fit", "-", "--name", "short", "--tables", tmp_path / "new", stdin=season
    )
    assert roundcast.load_table("short", tables=tmp_path / "new").rounds == 3
