"""A feed: sends the start of an invented match to Kafka.

pip install confluent-kafka
python examples/feed.py 127.0.0.1:9092
"""

import json
import sys

from confluent_kafka import Producer

brokers = sys.argv[1]
namespace = sys.argv[2] if len(sys.argv) > 2 else "roundcast"

match = {"season": "example", "match_id": "1"}
first_round = {"type": "round_result", **match, "round": 1}
events = [
    {"type": "match_scheduled", **match, "home": "Harbour", "away": "Summit"},
    {**first_round, "home_points": 0, "away_points": 1},
    # A correction is the same round again. The higher revision stands, whichever arrives first.
    {**first_round, "home_points": 1, "away_points": 0, "revision": 2},
]


def delivered(error, message):
    if error:
        sys.exit(f"Not delivered, and safe to send again: {error.str()}")


producer = Producer(
    {
        "bootstrap.servers": brokers,
        "acks": "all",
        "message.timeout.ms": 30_000,
        # Roundcast's and Java's. With another, a round could overtake a hold sent over HTTP.
        "partitioner": "murmur2_random",
    }
)
for event in events:
    # Keyed by season, a season's events all reach one worker, which is fastest.
    topic, key = f"{namespace}.round-results", event["season"]
    producer.produce(topic, json.dumps(event), key, on_delivery=delivered)
producer.flush()
print(f"Sent {len(events)} events.")
