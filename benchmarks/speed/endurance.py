"""Whether a worker's memory grows over an hour's worth of live rounds, sent faster."""

import asyncio
from itertools import count

from benchmarks.speed.latency import ROUNDS_A_SECOND, fight_night
from benchmarks.speed.rig import memory_mb, table
from roundcast import client
from roundcast.streams.log import append_events

ROUNDS = ROUNDS_A_SECOND * 3600
BURST = 100
BETWEEN_BURSTS_S = 0.03


def measure(rig):
    """The bursts are small enough to be scored as live rounds, not absorbed in bulk."""
    rig.client.flushall()
    settings, memory = rig.namespace(), {}

    async def play(log):
        sent = 0
        for number in count():
            earlier, live = fight_night(f"night-{number}", matches=20)
            events = earlier + live
            for start in range(0, len(events), BURST):
                await append_events(log, settings.namespace, events[start : start + BURST])
                await asyncio.sleep(BETWEEN_BURSTS_S)
            sent += len(live)
            memory[f"{min(60, sent * 6 // ROUNDS * 10 + 10)} min"] = memory_mb(worker)
            if sent >= ROUNDS:
                return

    with rig.roundcast(settings, "worker") as worker:
        client.with_log(settings, play)
    table(["After", *memory], [["Worker's memory, MB", *(f"{mb:.0f}" for mb in memory.values())]])
