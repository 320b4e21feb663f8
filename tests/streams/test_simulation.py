"""To run one seed again, or many more: SIMULATION_SEEDS=17 or SIMULATION_SEEDS=0-20000."""

import os

import pytest

from roundcast.streams.scoring import scorer
from roundcast.streams.state import unit_writer
from tests.streams.simulation import check

FIRST, _, LAST = os.environ.get("SIMULATION_SEEDS", "0-299").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    """So that small feeds also meet bulk absorbing, and writes that take several scripts."""
    monkeypatch.setattr(scorer, "BULK_RECORDS", 4)
    monkeypatch.setattr(unit_writer, "SCRIPT_BYTES", 8000)


def test_every_run_of_faults_ends_equal_to_the_plain_fold():
    for seed in SEEDS:
        try:
            check(seed)
        except Exception as failure:
            failure.add_note(f"SIMULATION_SEEDS={seed}")
            raise


@pytest.mark.parametrize("guard", ["version", "round-results"])
def test_the_simulation_fails_without_the_version_check_or_the_checkpoint(guard):
    def run_all():
        for seed in range(300):
            check(seed, ignored_guards={guard})

    with pytest.raises(AssertionError):
        run_all()
