"""From publishing a round to its match's or bout's view reaching a Redis subscriber."""

import asyncio
import threading
import time
from collections import defaultdict, deque
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median, quantiles

import redis.asyncio

from benchmarks.speed.rig import spread, table, time_to_catch_up
from roundcast import client
from roundcast.models.core.topics import Topic
from roundcast.models.events import RoundResult
from roundcast.models.projections import projection_of
from roundcast.simulation.mma import simulate_mma
from roundcast.simulation.season import simulate_season
from roundcast.streams import wiring
from roundcast.streams.log import append_events
from roundcast.streams.store import Keys
from tests.cards import feed
from tests.harness import wait_until
from tests.streams.feeds import as_events

LIVE_MATCHES = 20
ROUNDS_A_SECOND = 50
USUAL_MATCHES = 55
WARM_UP_ROUNDS = 100
POOL_BOUTS = 8000
CARD_BOUTS = 80


def fight_night(name, matches=USUAL_MATCHES):
    """A season's earlier events, and the rounds of its last matches, which are fought together."""
    earlier, live = [], []
    for event in simulate_season(1, name, matches):
        is_live = isinstance(event, RoundResult) and int(event.match_id) > matches - LIVE_MATCHES
        (live if is_live else earlier).append(event)
    return earlier, sorted(live, key=lambda event: event.round)


def card_night(name):
    """Five-round MMA bouts in the pool that refolds, with each round's figures, and the ending."""
    random, earlier, live = Random(name), [], []
    for number in range(CARD_BOUTS):
        ids = {"card": name, "bout_id": str(number)}
        booked = {"rounds": 5, "red_win_probability": random.uniform(0.2, 0.8), "pool": "pool"}
        earlier.append(feed.scheduled(f"Red {number}", f"Blue {number}", **booked, **ids))
        live += [feed.stats(n, *random.choices(range(40), k=2), **ids) for n in range(1, 6)]
        live.append(feed.ended(**ids))
    # In turns, as two events of one bout that are scored together make only one view.
    return as_events(*earlier), as_events(*sorted(live, key=lambda event: event.get("round", 6)))


def measure(rig, runs):
    contenders = {
        "The floor": lambda: _peer(rig, "floor"),
        "Roundcast": lambda: _roundcast(rig),
        "Textbook Faust": lambda: _peer(rig, "textbook"),
        "Quix Streams": lambda: _peer(rig, "quix"),
        "Roundcast, in a season ten times the size": lambda: _roundcast(
            rig, night=partial(fight_night, matches=550)
        ),
        "Roundcast, while a pool refolds": lambda: _roundcast(rig, meanwhile=_refolding),
        "Roundcast, while a replay runs": lambda: _roundcast(rig, meanwhile=_replaying),
        "Roundcast, a bout's round": lambda: _roundcast(rig, night=card_night),
        "Roundcast, a bout's round while its pool refolds": lambda: _roundcast(
            rig, _refolding, card_night
        ),
        "Roundcast, embedded": lambda: _roundcast(rig, embedded=True),
    }
    rows = defaultdict(list)
    for _ in range(runs):  # In turns, so that all share any drift in the machine's speed.
        for name, play in contenders.items():
            rows[name].append(play())

    def cells(name):
        base = rows["The floor" if "," not in name else "Roundcast"]
        for percentile in (50, 99):
            values, others = (_percentiles(runs, percentile) for runs in (rows[name], base))
            yield f"{spread(values, 1)}, {median(values) / median(others):.2f}x"

    table(["Publish to subscriber", "p50, ms", "p99, ms"], [[n, *cells(n)] for n in rows])
    print("\nRatios are to the floor, and for Roundcast's other rows to its first.")


def _percentiles(runs, percentile):
    return [1000 * quantiles(seconds, n=100)[percentile - 1] for seconds in runs]


def _roundcast(rig, meanwhile=None, night=fight_night, embedded=False):
    settings = replace(rig.namespace(), kafka=None) if embedded else rig.namespace()
    nights = _prepare(rig, settings, night)
    with rig.roundcast(settings, "worker"):
        time_to_catch_up(settings)
        with meanwhile(rig, settings) if meanwhile else nullcontext():
            return _play(settings, settings.namespace, *nights)


def _peer(rig, name):
    settings = rig.namespace()
    nights = _prepare(rig, settings, fight_night)
    namespace, running = rig.peer(name, settings)
    with running:
        pattern = f"{namespace}:seasons:*:matches:*"
        wait_until(lambda: len(rig.client.keys(pattern)) == len(nights) * USUAL_MATCHES)
        return _play(settings, namespace, *nights)


def _prepare(rig, settings, night):
    rig.client.flushall()
    nights = [night("warm-up"), night("timed")]
    client.publish(settings, [event for earlier, _ in nights for event in earlier])
    return [live for _, live in nights]


def _play(settings, namespace, warm_up, timed):
    async def play(log):
        await _time_rounds(log, settings, namespace, warm_up[:WARM_UP_ROUNDS])
        return await _time_rounds(log, settings, namespace, timed)

    return client.with_log(settings, play)


async def _time_rounds(log, settings, namespace, rounds):
    """Rounds go out on a fixed beat, whether or not earlier ones have arrived."""
    keys, sent, seconds = Keys(namespace), defaultdict(deque), []
    folder = f"{rounds[0].unit}/{projection_of(rounds[0].unit).subjects}"

    async def send(event):
        key = keys.view(f"{folder}/{event.subject}").encode()
        sent[key].append(time.perf_counter())
        await append_events(log, settings.namespace, [event])

    async def receive(subscription):
        while len(seconds) < len(rounds):
            message = await subscription.get_message(ignore_subscribe_messages=True, timeout=1)
            if message:
                seconds.append(time.perf_counter() - sent[message["channel"]].popleft())

    server = redis.asyncio.Redis.from_url(wiring.redis_url(settings))
    async with server, server.pubsub() as subscription, asyncio.timeout(120):
        await subscription.psubscribe(keys.view(f"{folder}/*"))
        await subscription.get_message(timeout=5)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(receive(subscription))
            started = time.perf_counter()
            for number, event in enumerate(rounds):
                await asyncio.sleep(started + number / ROUNDS_A_SECOND - time.perf_counter())
                tasks.create_task(send(event))
    return seconds


@contextmanager
def _refolding(rig, settings):
    """An early bout of an MMA pool is overturned again as soon as the last refold has ended."""
    bouts = simulate_mma(1, "pool", POOL_BOUTS)
    client.publish(settings, bouts)
    time_to_catch_up(settings, Topic.BOUTS)
    early = bouts[POOL_BOUTS // 10]

    def refold():
        for result in ("draw", "red"):
            client.publish(settings, [early.model_copy(update={"result": result})])
            time_to_catch_up(settings, Topic.BOUTS)

    with _again_and_again(refold):
        yield


@contextmanager
def _replaying(rig, settings):
    archive, _ = rig.seasons(50_000)

    def replay():
        topic = Topic.ROUNDS.within(archive.namespace)
        with rig.roundcast(settings, "replay", "--topic", topic) as process:
            process.wait()

    with _again_and_again(replay):
        yield


@contextmanager
def _again_and_again(work):
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
