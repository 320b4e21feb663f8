"""How fast each contender takes a long topic into an empty Redis."""

import hashlib
from contextlib import ExitStack
from statistics import median

from benchmarks.speed.rig import MEGABYTE, memory_mb, spread, table, time_to_catch_up, watermarks_of

TEXTBOOK_ROUNDS = 10_000


def measure(rig, rounds, runs):
    whole, tenth, sliced = (rig.seasons(n) for n in (rounds, rounds // 10, TEXTBOOK_ROUNDS))
    rates = {name: [] for name in ("Roundcast", "floor", "quix", "textbook", "two", "tenth")}
    peaks = []
    for _ in range(runs):  # In turns, so that all share any drift in the machine's speed.
        rates["tenth"].append(_roundcast(rig, *tenth)[0])
        rate, peak_mb = _roundcast(rig, *whole)
        rates["Roundcast"].append(rate)
        peaks.append(peak_mb)
        redis_bytes = rig.client.info("memory")["used_memory"]
        ours = _match_views(rig, whole[0].namespace)
        rates["floor"].append(_peer(rig, "floor", *whole))
        rates["quix"].append(_peer(rig, "quix", *whole, expected=ours))
        rates["two"].append(_roundcast(rig, *whole, workers=2)[0])
        _roundcast(rig, *sliced)
        ours = _match_views(rig, sliced[0].namespace)
        rates["textbook"].append(_peer(rig, "textbook", *sliced, expected=ours))
    rig.client.flushall()

    names = {
        "Roundcast": "Roundcast",
        "two": "Roundcast, two workers",
        "floor": "The floor",
        "quix": "Quix Streams",
        "textbook": f"Textbook Faust, on {sliced[1]:,} rounds",
    }
    ours = median(rates["Roundcast"])
    table(
        [f"Replay of {whole[1]:,} rounds", "Rounds a second", "Roundcast's speed against it"],
        [
            [label, spread(rates[n]), f"{ours / median(rates[n]):.2f}x"]
            for n, label in names.items()
        ],
    )
    growth = (whole[1] / ours) / (tenth[1] / median(rates["tenth"]))
    print("\nThe scoring contenders ended with the same match views.")
    print(f"{whole[1]:,} rounds took {growth:.1f} times as long as {tenth[1]:,}.")
    print(f"The worker's peak memory: {spread(peaks)} MB.")
    print(f"Redis: {redis_bytes / MEGABYTE:,.0f} MB, {redis_bytes / whole[1]:,.0f} bytes a round.")


def _roundcast(rig, settings, rounds, workers=1):
    rig.client.flushall()
    with ExitStack() as stack:
        command = ("worker", "--topic", "round-results")
        started = [stack.enter_context(rig.roundcast(settings, *command)) for _ in range(workers)]
        memory = []
        seconds = time_to_catch_up(settings, watch=lambda: memory.append(memory_mb(started[0])))
    return rounds / seconds, max(memory)


def _peer(rig, name, settings, rounds, expected=None):
    rig.client.flushall()
    namespace, running = rig.peer(name, settings, watermarks_of(settings).lag({}))
    with running as process:
        seconds = float(process.stdout.readline())
    if expected and _match_views(rig, namespace) != expected:
        raise AssertionError(f"{name} ended with other match views than Roundcast")
    return rounds / seconds


def _match_views(rig, namespace):
    keys = sorted(set(rig.client.scan_iter(f"{namespace}:seasons:*:matches:*", count=10_000)))
    digest = hashlib.sha256()
    for start in range(0, len(keys), 500):
        digest.update(b"".join(rig.client.mget(keys[start : start + 500])))
    return len(keys), digest.hexdigest()
