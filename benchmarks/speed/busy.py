"""The slowest live round while the service has heavy work to do, against the slowest when quiet.

Rounds are posted to `roundcast serve` over HTTP, and timed until a Redis subscriber has the match.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from functools import cache, partial
from itertools import count, cycle, product
from statistics import median

import aiohttp

from benchmarks.speed.latency import again_and_again, fight_night, time_rounds
from benchmarks.speed.rig import spread, table, time_to_catch_up
from roundcast import client
from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.events import RoundResult
from roundcast.simulation.season import simulate_season
from roundcast.streams import wiring
from roundcast.streams.state import Work, backlog, invalidate, read_position
from roundcast.streams.store import Keys
from tests.harness import Serve

LOGS = ("Embedded", "Kafka")
IMPORTED_SEASONS = 30
LARGE_SEASON_ROUNDS_A_SECOND = 2


def measure(rig, runs, very_large, chosen):
    loads = {
        "Nothing else": lambda *_: nullcontext(),
        f"{IMPORTED_SEASONS} old seasons are posted in one request": _importing,
        "A season of 550 matches refolds": partial(_refolding, matches=550),
        f"A season of {very_large:,} matches takes rounds": partial(_growing, matches=very_large),
    }
    wanted = [name for name in loads if any(part in name for part in chosen or [""])]
    loads = {name: loads[name] for name in ["Nothing else", *wanted]}
    slowest, middle = defaultdict(list), defaultdict(list)
    for _ in range(runs):  # In turns, so that all share any drift in the machine's speed.
        for log, (name, load) in product(LOGS, loads.items()):
            seconds = _play(rig, load, log)
            slowest[log, name].append(1000 * max(seconds))
            middle[log, name].append(1000 * median(seconds))

    def row(log, name):
        its, quiet = slowest[log, name], median(slowest[log, "Nothing else"])
        return [log, name, spread(middle[log, name], 1), spread(its), f"{median(its) / quiet:.1f}x"]

    heading = ["Log", "Meanwhile", "p50, ms", "The slowest, ms", "Against quiet"]
    table(heading, [row(log, name) for log, name in slowest])


def _play(rig, load, log):
    rig.client.flushall()
    settings = rig.namespace() if log == "Kafka" else replace(rig.namespace(), kafka=None)
    (booked, warm_up), (earlier, timed) = fight_night("warm-up"), fight_night("timed")
    client.publish(settings, booked + earlier)
    servers = ["--redis", settings.redis, *(["--kafka", settings.kafka] if settings.kafka else [])]

    async def play(rounds):
        async with aiohttp.ClientSession(raise_for_status=True) as session:

            async def post(event):
                async with session.post(f"{serve.url}/v1/events", data=dump_event(event)):
                    pass

            return await time_rounds(post, settings, settings.namespace, rounds)

    with Serve(settings.data.parent, *servers, "--namespace", settings.namespace) as serve:
        serve.wait_until_idle()
        asyncio.run(play(warm_up[:100]))
        with load(serve, settings):
            return asyncio.run(play(timed))


@cache
def _archive():
    seasons = (simulate_season(seed, f"@{seed}") for seed in range(IMPORTED_SEASONS))
    return b"\n".join(dump_event(event) for season in seasons for event in season)


@cache
def _season(matches):
    return simulate_season(1, "large", matches)


def _importing(serve, settings):
    """Under new names each time, as soon as the last lot has been scored."""
    archive, lots = _archive(), count()

    def post():
        status, answer = serve.request("/v1/events", archive.replace(b"@", b"%d-" % next(lots)))
        assert status == 202, answer
        serve.wait_until_idle()

    return again_and_again(post)


@contextmanager
def _refolding(serve, settings, matches):
    """From nothing, as after a crash in the middle of a write."""
    client.publish(settings, _season(matches))
    time_to_catch_up(settings)
    with closing(wiring.open_store(settings)) as store:
        keys, aggregate = (
            read_position(store, Keys(settings.namespace), Topic.ROUNDS).keys,
            "seasons/large",
        )
        waiting = ("HSET", keys.backlog, aggregate, backlog.encode(0, Work.REFOLD))

        def refold():
            store.run([waiting, invalidate(keys, aggregate)])
            while store.run([("HGET", keys.backlog, aggregate)]) != [None]:
                time.sleep(0.05)

        with again_and_again(refold):
            yield


@contextmanager
def _growing(serve, settings, matches):
    events = _season(matches)
    client.publish(settings, events[:-100])
    time_to_catch_up(settings)
    rounds = cycle(event for event in events[-100:] if isinstance(event, RoundResult))
    client.publish(settings, [event for event in events[-100:] if type(event) is not RoundResult])

    def post():
        serve.request("/v1/events", dump_event(next(rounds)))
        time.sleep(1 / LARGE_SEASON_ROUNDS_A_SECOND)

    with again_and_again(post):
        yield
