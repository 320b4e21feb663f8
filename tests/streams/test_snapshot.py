from contextlib import closing

import orjson
import pytest

from roundcast.models.codec import dump_event
from roundcast.models.core.paths import is_private
from roundcast.models.projections import projection_of
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.season import simulate_season
from roundcast.streams.admin.snapshot import take_snapshot
from roundcast.streams.log import Batch, Record, Watermarks
from roundcast.streams.scoring import Scorer
from roundcast.streams.state import Phase
from roundcast.streams.store import Keys
from roundcast.streams.store.redis import RedisServer, RedisStore

LONG_AFTER_MS = 4_000_000_000_000


@pytest.mark.parametrize(
    "simulate", [simulate_season, lambda seed: simulate_boxing(seed, bouts=200)]
)
def test_an_aggregate_that_is_written_between_every_two_reads_can_still_be_verified(
    redis_server, namespace, simulate
):
    events, sent = simulate(1), []
    aggregate, server = events[0].aggregate, RedisServer(redis_server.url)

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
        scorer = Scorer(store, Keys(namespace), projection_of(aggregate).topic, Rules())
        scorer.refresh()
        while scorer.position.checkpoint.phase is not Phase.LIVE:
            scorer.review(Watermarks("t", "t", {}), scorer.position, {0})
        for start in range(0, len(events), 150):
            send(events[start : start + 150])
        snapshot = take_snapshot(overtaken, scorer.position, aggregate, Rules())

    assert not snapshot.is_settled
    expected = {path: view for path, view in score(events, Rules()).items() if "/" in path}
    shown = [path for path in snapshot.shown if " " not in path and not is_private(path)]
    views = {path: orjson.loads(snapshot.shown[path]) for path in shown}
    assert views == expected
    public = [name for name in snapshot.shown if not is_private(name)]
    assert len(public) == len(views) + 1, "and the aggregate's own entry in its listing"
