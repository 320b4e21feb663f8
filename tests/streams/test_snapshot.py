from contextlib import closing

import orjson
import pytest

from roundcast.models.events import dump_event
from roundcast.models.scoring import Rules, score
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.season import simulate_season
from roundcast.streams.checkpoint import Phase
from roundcast.streams.keys import Keys
from roundcast.streams.log import Batch, Extent, Record
from roundcast.streams.redis_client import RedisServer
from roundcast.streams.redis_store import RedisStore
from roundcast.streams.scorer import Scorer
from roundcast.streams.snapshot import take_snapshot
from roundcast.streams.topics import Topic

LONG_AFTER_MS = 4_000_000_000_000


@pytest.mark.parametrize(
    "simulate", [simulate_season, lambda seed: simulate_boxing(seed, bouts=200)]
)
def test_a_unit_that_is_written_between_every_two_reads_can_still_be_verified(
    redis_server, namespace, simulate
):
    events, sent = simulate(1), []
    unit, server = events[0].unit, RedisServer(redis_server.url)

    def send(batch):
        start = len(sent)
        sent.extend(batch)
        records = [Record(LONG_AFTER_MS, 0, at, dump_event(e)) for at, e in enumerate(batch, start)]
        scorer.apply(Batch(0, start, len(sent), len(sent), records))

    class Overtaken(RedisStore):
        def run(self, commands, guards=()):
            send(events[-1:])
            return super().run(commands, guards)

    with closing(RedisStore(server)) as store, closing(Overtaken(server)) as overtaken:
        scorer = Scorer(store, Keys(namespace), Topic.of(unit), Rules())
        scorer.refresh()
        while scorer.place.checkpoint.phase is not Phase.LIVE:
            scorer.review(Extent("t", "t", {}), scorer.place, {0})
        for start in range(0, len(events), 150):
            send(events[start : start + 150])
        snapshot = take_snapshot(overtaken, scorer.place, unit, Rules().fold_for(unit))

    assert not snapshot.is_settled
    expected = {path: view for path, view in score(events, Rules()).items() if "/" in path}
    views = {path: orjson.loads(view) for path, view in snapshot.shown.items() if " " not in path}
    assert views == expected
    assert len(snapshot.shown) == len(views) + 1, "and the unit's own entry in its listing"
