"""Small, untidy feeds: repeats, corrections, voids, holds and bad records, in any order."""

import datetime as dt
import json

from roundcast.models.codec import parse_event

STEADY = "steady"
"""A match whose rounds are never voided or held, so that its timeline can only grow."""


def schedule(match_id="6", season="2026", **fields):
    teams = {"home": "Phoenix", "away": "Boston", "rounds": 24}
    return {"type": "match_scheduled", "season": season, "match_id": match_id} | teams | fields


def result(number, home=1, away=0, match_id="6", season="2026", **fields):
    return {
        "type": "round_result",
        "season": season,
        "match_id": match_id,
        "round": number,
        "home_points": home,
        "away_points": away,
        "home_fighter": "A. Red",
        "away_fighter": "B. Blue",
    } | fields


def void(number, match_id="6", season="2026", **fields):
    identity = {"season": season, "match_id": match_id, "round": number}
    return {"type": "round_voided"} | identity | fields


def bout(bout_id, red="C. Red", blue="D. Blue", sport="boxing", **fields):
    return {
        "type": "bout_completed",
        "sport": sport,
        "pool": "pro",
        "bout_id": bout_id,
        "date": "2020-03-07",
        "result": "red",
        "red": {"name": red},
        "blue": {"name": blue},
    } | fields


def as_events(*dicts):
    return [parse_event(json.dumps(one).encode()) for one in dicts]


def as_lines(events):
    return "".join(json.dumps(event) + "\n" for event in events)


def match_feed(random):
    events = [schedule(STEADY, "a", rounds=8)]
    events += [result(number, *_points(random), STEADY, "a") for number in range(1, 9)]
    for season, match_id in [("a", "1"), ("a", "2"), ("b:/", "1")]:
        identity = {"season": season, "match_id": match_id}
        events.append(
            schedule(**identity, rounds=3, table="coin-toss" if match_id == "2" else None)
        )
        for _ in range(random.randint(2, 7)):
            number, revision = random.randint(1, 4), random.choice([1, 1, 2, 3])
            fighters = {"home_fighter": random.choice("PQR"), "away_fighter": random.choice("XY")}
            event = random.choices(
                [
                    result(number, *_points(random), **identity, **fighters),
                    void(number, **identity),
                    {"type": "match_hold", "through_round": random.choice([1, None])},
                    {"type": "match_status", "status": random.choice(["official", "cancelled"])},
                ],
                weights=[8, 2, 1, 1],
            )[0]
            events.append(event | identity | {"revision": revision})
    return _untidy(random, events)


def bout_feed(random):
    events = []
    for sport in ("boxing", "mma"):
        for number in range(12):
            red, blue = random.sample("ABCD", 2)
            day = dt.date(2015, 1, 1) + dt.timedelta(days=number // 2 * 200)
            outcome = random.choice(["red", "blue", "red", "draw", "no_contest"])
            bout_id = str(random.choice([number, number, number, random.randrange(12)]))
            events.append(bout(bout_id, red, blue, sport, date=str(day), result=outcome))
        voided = {"sport": sport, "pool": "pro", "bout_id": str(random.randrange(12))}
        events.append({"type": "bout_voided", "revision": 2} | voided)
    return _untidy(random, events)


def _points(random):
    return random.choice([(1, 0), (0, 1), (4, 0), (0, 2)])


def _untidy(random, events):
    values = [json.dumps(event).encode() for event in events]
    for extra in [*random.choices(values, k=5), b"{", None]:
        values.insert(random.randrange(len(values)), extra)
    if random.random() < 0.5:
        random.shuffle(values)
    return values
