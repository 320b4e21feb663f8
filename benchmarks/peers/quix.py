"""Quix Streams: each match's facts in its state store, and a sink that folds once a checkpoint.

The pinned version sends no telemetry, so there is none to switch off.
"""

import gc

import redis
from quixstreams import Application
from quixstreams.sinks import BatchingSink

from benchmarks.peers.contest import ARGUMENTS, GC_THRESHOLD, Stopwatch, absorb, match_key, view_of
from roundcast.models.codec import parse_event

stopwatch = Stopwatch()


class Views(BatchingSink):
    client = redis.Redis.from_url(ARGUMENTS.redis)

    def write(self, batch):
        pipeline = self.client.pipeline(transaction=False)
        for key, facts in dict(item.value for item in batch).items():
            view = view_of(facts)
            pipeline.set(key, view).publish(key, view)
        pipeline.execute()
        stopwatch.count(batch.size)


def remember(raw, state):
    stopwatch.start()
    event = parse_event(raw)
    facts = state.get(event.match_id, {})
    absorb(facts, event, raw)
    state.set(event.match_id, facts)
    return match_key(event), facts


gc.set_threshold(GC_THRESHOLD)
app = Application(
    ARGUMENTS.kafka,
    consumer_group=ARGUMENTS.namespace,
    auto_offset_reset="earliest",
    state_dir=f"state-{ARGUMENTS.namespace}",
    # A sink is flushed at a checkpoint: seldom for throughput, and after every event when live.
    commit_interval=1,
    commit_every=0 if ARGUMENTS.events else 1,
    use_changelog_topics=False,
    consumer_extra_config={"fetch.queue.backoff.ms": 10},
    loglevel="ERROR",
)
topic = app.topic(ARGUMENTS.topic, value_deserializer="bytes")
app.dataframe(topic).apply(remember, stateful=True).sink(Views())
app.run()
