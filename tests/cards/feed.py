"""Events about bouts on a card, as dicts."""

import json

from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from tests.streams.feeds import as_events

RULES = Rules()
BOUT = "cards/night/bouts/1"


def event(kind, card="night", bout_id="1", **fields):
    return {"type": kind, "card": card, "bout_id": bout_id} | fields


def scheduled(red="Ira Voss", blue="Sam Ode", **fields):
    corners = {"red": {"name": red}, "blue": {"name": blue}}
    usual = {"sport": "mma", "pool": "pro", "date": "2026-03-07", "rounds": 3}
    return event("bout_scheduled", **usual | corners | fields)


def scored(number, judge, red=10, blue=9, **fields):
    return event(
        "round_scored", round=number, judge=judge, red_points=red, blue_points=blue, **fields
    )


def cards(*judges, **fields):
    """A string a judge and a letter a round: `r` or `b` 10-9, `R` or `B` 10-8, `e` even."""
    points = {"r": (10, 9), "b": (9, 10), "R": (10, 8), "B": (8, 10), "e": (10, 10)}
    return [
        scored(number, judge, *points[letter], **fields)
        for judge, letters in enumerate(judges, 1)
        for number, letter in enumerate(letters, 1)
    ]


def figures(landed, **others):
    usual = {"strikes_attempted": 2 * landed, "knockdowns": 0, "takedowns": 0}
    return {"strikes_landed": landed} | usual | others


def stats(number, red=20, blue=10, **fields):
    return event("round_stats", round=number, red=figures(red), blue=figures(blue), **fields)


def deducted(number, corner="red", points=1, **fields):
    return event("points_deducted", round=number, corner=corner, points=points, **fields)


def ended(result="red", method="decision", **fields):
    return event("bout_ended", result=result, method=method, **fields)


def voided(sent, **fields):
    identity = {k: sent[k] for k in ("card", "bout_id", "round", "judge", "corner") if k in sent}
    return {"type": "entry_voided", "of": sent["type"]} | identity | fields


def views_of(*events):
    return json.loads(json.dumps(score(as_events(*events), RULES)))


def bout_of(*events):
    return views_of(*events)[BOUT]


def untidy_night(random, card="night"):
    """Bouts that end, are corrected, taken back, cancelled and moved between pools."""
    events = []
    for bout_id in "123"[: random.randint(1, 3)]:
        ids = {"card": card, "bout_id": bout_id}
        sport = random.choice(["mma", "boxing"])
        for version in range(random.randint(1, 8)):
            red, blue = random.sample("ABCD", 2)
            where = {"pool": random.choice(["pro", "pro", "am", None]), "sport": sport}
            when = {"date": f"2020-03-0{random.randint(1, 3)}", "order": int(bout_id)}
            schedule = scheduled(red, blue, rounds=1, **where, **when, **ids)
            ending = ended(random.choice(["red", "blue", "draw"]), **ids)
            cancelled = event("bout_cancelled", **ids)
            later = [schedule, ending, voided(ending), cancelled, voided(cancelled)]
            later += [stats(1, random.randint(0, 9), **ids), scored(1, 1, **ids)]
            chosen = [schedule, ending][version] if version < 2 else random.choice(later)
            events.append(chosen | {"revision": random.choice([1, 1, 2])})
    return events
