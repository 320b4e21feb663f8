"""An overlay's reader: prints a match's score and win probability whenever they change.

pip install redis
python examples/overlay_reader.py redis://127.0.0.1:6379 roundcast:seasons:example:matches:1
"""

import json
import sys
import time

import redis

url, match_key = sys.argv[1:]
status_key = match_key.partition(":")[0] + ":status"
server = redis.Redis.from_url(url, socket_timeout=5)


def caption():
    status, match = (json.loads(view or "null") for view in server.mget(status_key, match_key))
    # `status` expires when the service stops. Never leave a frozen number on air.
    if status is None or status["seasons"] == "rebuilding":
        return "Off air: the scores are not current"
    if match is None or match["official_home_wp"] is None:
        return "Waiting for the match"
    home, away = match["home"], match["away"]
    score = f"{match['official_home_score']}-{match['official_away_score']}"
    late = " (delayed)" if status["seasons"] == "behind" else ""
    return f"{home} {score} {away}, {home} to win {match['official_home_wp']:.0%}{late}"


def captions():
    while True:
        try:
            with server.pubsub() as changes:
                changes.subscribe(match_key, status_key)
                while True:
                    # The first message confirms the subscription, so no change is ever missed.
                    changes.get_message(timeout=2)
                    yield caption()
        except (redis.ConnectionError, redis.TimeoutError) as error:
            yield f"Off air: {error}"
            time.sleep(1)


shown = None
for text in captions():
    if text != shown:
        print(shown := text, flush=True)
