"""One of each fault. `benchmarks/faults.py` runs a hundred, and times the recoveries."""

from tests.service.chaos import Rig


def test_no_fault_loses_a_round_counts_one_twice_or_puts_the_past_on_air(tmp_path):
    with Rig(tmp_path) as rig:
        rig.recover()
        for fault in Rig.FAULTS:
            fault(rig)
            rig.recover()
            verified = rig.verify()
            assert verified.returncode == 0, (fault.__name__, verified.stdout, verified.stderr)
            assert rig.subscriber.went_backwards == [], fault.__name__
            rig.keep_two_workers()
        assert rig.count_rounds() == (0, 0)
        assert "Traceback" not in rig.outputs()
