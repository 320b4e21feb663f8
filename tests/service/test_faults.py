"""One of each quick fault. `benchmarks/faults.py` runs hundreds, and also times what it sees."""

import pytest

from tests.chaos.faults import ON_ANY_RIG
from tests.chaos.rig import Rig


@pytest.mark.timeout(900)
def test_no_fault_loses_a_round_counts_one_twice_or_airs_a_held_one_or_the_past(tmp_path):
    with Rig(tmp_path) as rig:
        rig.recover()
        for fault in ON_ANY_RIG:
            fault(rig)
            rig.recover()
            verified = rig.verify()
            assert verified.returncode == 0, (fault.__name__, verified.stdout, verified.stderr)
            assert rig.offences() == [], fault.__name__
            rig.keep_two_workers()
            rig.wait_until_live()
        assert rig.count_rounds() == (0, 0)
        assert rig.count_results() == 0
        assert "Traceback" not in rig.outputs()
