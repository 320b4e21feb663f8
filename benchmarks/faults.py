"""Breaks Kafka, Redis and the workers again and again under a live feed, and counts the harm."""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import click

from tests.service.chaos import Rig


@click.command(help=__doc__)
@click.option("--each", default=12, show_default=True, help="How many times each fault strikes.")
@click.option("--seed", default=1, show_default=True, help="Decides their order.")
def main(each, seed):
    faults = [*Rig.FAULTS] * each
    Random(seed).shuffle(faults)
    recoveries = defaultdict(list)
    failed_verifications = 0
    with tempfile.TemporaryDirectory() as folder, Rig(Path(folder)) as rig:
        rig.recover()
        for number, fault in enumerate(faults, 1):
            fault(rig)
            recoveries[fault.__name__].append(seconds := rig.recover())
            verified = rig.verify()
            failed_verifications += verified.returncode != 0
            verdict = verified.stdout + verified.stderr if verified.returncode else "verified"
            print(f"{number:>4} {fault.__name__}: {seconds:.1f} s, {verdict}", file=sys.stderr)
            rig.keep_two_workers()
        lost, doubled = rig.count_rounds()
        backwards = len(rig.subscriber.went_backwards)

    print(f"{len(faults)} faults, {rig.feed.events:,} events sent, {lost} lost, {doubled} doubled")
    print(f"{backwards} times a match went backwards, {failed_verifications} failed verifications")
    print("\n| Fault | Median recovery | Slowest |\n|---|---|---|")
    for fault in Rig.FAULTS:
        seconds = recoveries[fault.__name__]
        name = fault.__name__.replace("_", " ").capitalize()
        print(f"| {name} | {statistics.median(seconds):.1f} s | {max(seconds):.1f} s |")
    sys.exit(bool(lost or doubled or backwards or failed_verifications))


if __name__ == "__main__":
    main()
