"""What a long history costs: Redis's work for many seasons, and the way back from a wipe."""

import time

from benchmarks.speed.latency import fight_night
from benchmarks.speed.rig import PATIENCE_S, table, time_to_catch_up
from roundcast import client
from roundcast.simulation.season import simulate_season
from roundcast.streams.store import Keys
from tests.harness import wait_until

SEASONS = (400, 4000)
SEASONS_A_PUBLISH = 10


def measure(rig, rounds):
    few, many = (_redis_cpu_s(rig, seasons) for seasons in SEASONS)
    live_s, all_s = _after_a_wipe(rig, rounds)
    table(
        ["Growth", ""],
        [
            [f"Redis's CPU for {SEASONS[0]:,} seasons of one match", f"{few:.2f} s"],
            [f"For {SEASONS[1]:,}", f"{many:.2f} s, {many / few:.1f}x"],
            [f"From a wipe until the live matches show, with {rounds:,} rounds", f"{live_s:.0f} s"],
            ["Until every view does", f"{all_s:.0f} s"],
        ],
    )


def _redis_cpu_s(rig, seasons):
    """They come to a live service a few at a time, so that its listings keep changing."""

    def used():
        cpu = rig.client.info("cpu")
        return cpu["used_cpu_user"] + cpu["used_cpu_sys"]

    rig.client.flushall()
    settings, match = rig.namespace(), simulate_season(1, matches=1)
    with rig.roundcast(settings, "worker"):
        client.publish(settings, match)
        time_to_catch_up(settings)
        before = used()
        for first in range(0, seasons, SEASONS_A_PUBLISH):
            names = map(str, range(first, first + SEASONS_A_PUBLISH))
            events = [one.model_copy(update={"season": name}) for name in names for one in match]
            client.publish(settings, events)
        time_to_catch_up(settings)
        return used() - before


def _after_a_wipe(rig, rounds):
    settings, _ = rig.seasons(rounds)
    earlier, live = fight_night("tonight")
    client.publish(settings, earlier + live[: len(live) // 2])
    key = Keys(settings.namespace).view(f"seasons/tonight/matches/{live[0].match_id}")
    rig.client.flushall()
    with rig.roundcast(settings, "worker"):
        wait_until(lambda: rig.client.exists(key), PATIENCE_S)
        rig.client.flushall()
        wiped = time.perf_counter()
        wait_until(lambda: rig.client.exists(key), PATIENCE_S)
        live_s = time.perf_counter() - wiped
        time_to_catch_up(settings)
        return live_s, time.perf_counter() - wiped
