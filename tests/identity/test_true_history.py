"""One true history, told by cards, feeds and sheets at once, gives the careers of that history."""

import datetime as dt
import json
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import roundcast
from roundcast.cli import main
from roundcast.models.codec import dump_event
from roundcast.models.core.topics import Topic
from roundcast.models.rules import Rules
from roundcast.models.scoring import forwarded, score
from tests.identity.ledger import records
from tests.reading.sheets import read
from tests.streams.bench import KEYS, Bench
from tests.streams.feeds import as_events, as_lines

NAMES = [
    "Sean O'Malley",
    "Ana Núñez",
    "Jan St-Pierre",
    "Kit Roe",
    "Lee Ash",
    "Bo Silva",
    "Bo Silva",
]
NAMESAKES = (5, 6)
MISTYPED = {3: "Kitt Rowe", 4: "Lea Asch"}
RESPELLINGS = [
    str,
    str.upper,
    lambda name: name.replace("'", "’").replace("-", " ").replace("ú", "u"),
    lambda name: f"{name[:2]}\u200b{name[2:]}*",
]


class History:
    """Everyone's first bout is from a feed that has ids for some. After that, anything goes."""

    def __init__(self, random, sport):
        self.random, self.sport = random, sport
        self.ids = {
            n: f"id{n}" for n in range(len(NAMES)) if n in NAMESAKES or random.random() < 0.5
        }
        self.truth, self.events, self.rows = [], [], []
        self.numbers = Counter()
        for person in range(len(NAMES)):
            self.events.append(
                self.true_bout(0, person, f"Foe {person}") | {"bout_id": f"d{person}"}
            )
        for day in range(1, random.randint(2, 9)):
            people = random.sample(range(len(NAMES)), 6)
            for red, blue in zip(people[::2], people[1::2], strict=True):
                self.tell(day, red, blue)
        for person, name in MISTYPED.items():
            ids = {"id": name.lower().replace(" ", "-"), "into": self.id_of(person)}
            self.events.append({"type": "person_merged", "sport": sport, "pool": "pro", **ids})

    def id_of(self, person):
        return self.ids.get(person) or NAMES[person].lower().replace(" ", "-")

    def true_bout(self, day, red, blue):
        def corner(one):
            return (
                {"name": one}
                if isinstance(one, str)
                else {"name": NAMES[one], "id": self.ids.get(one)}
            )

        self.truth.append(
            {
                "type": "bout_completed",
                "sport": self.sport,
                "pool": "pro",
                "bout_id": str(len(self.truth)),
                "date": str(dt.date(2020, 1, 1) + dt.timedelta(days=40 * day)),
                "red": corner(red),
                "blue": corner(blue),
                "result": self.random.choice(["red", "blue", "draw"]),
                "method": "other",
            }
        )
        return self.truth[-1]

    def as_told(self, person):
        random = self.random
        if person in NAMESAKES or (person in self.ids and random.random() < 0.3):
            return {"name": random.choice(RESPELLINGS)(NAMES[person]), "id": self.ids[person]}
        if person in MISTYPED and random.random() < 0.3:
            return {"name": MISTYPED[person]}
        return {"name": random.choice(RESPELLINGS)(NAMES[person])}

    def tell(self, day, red, blue):
        random, true = self.random, self.true_bout(day, red, blue)
        for source in random.choices(["card", "feed", "sheet"], k=random.randint(1, 4)):
            told = true | {"red": self.as_told(red), "blue": self.as_told(blue)}
            if random.random() < 0.5:
                turned = {"red": "blue", "blue": "red"}.get(told["result"], "draw")
                told |= {"red": told["blue"], "blue": told["red"], "result": turned}
            getattr(self, source)(day, told)

    def feed(self, _day, told):
        self.numbers["feed"] += 1  # Every card uses these numbers too.
        told |= {"bout_id": str(self.numbers["feed"])}
        if self.random.random() < 0.3:  # At first it had another name and day.
            self.events.append(told | {"date": "2019-06-06", "red": {"name": "A. Nobody"}})
            told |= {"revision": 2}
        self.events += [told] * self.random.randint(1, 2)

    def card(self, day, told):
        pair = frozenset(map(json.dumps, (self.truth[-1]["red"], self.truth[-1]["blue"])))
        self.numbers[day, pair] += 1  # A bout that is on one card twice would be two.
        card = f"night {day}, desk {self.numbers[day, pair]}"
        self.numbers[card] += 1
        where = {"card": card, "bout_id": str(self.numbers[card])}
        billed = {name: told[name] for name in ("sport", "pool", "date", "red", "blue")}
        ending = {"type": "bout_ended", **where, "result": told["result"], "method": "other"}
        self.events.append({"type": "bout_scheduled", **where, **billed, "rounds": 3})
        if self.random.random() < 0.3:
            self.events.append(ending | {"result": "no_contest"})
            ending |= {"revision": 2}
        self.events.append(ending)

    def sheet(self, _day, told):
        corners = [
            told[side].get(field, "") for side in ("red", "blue") for field in ("name", "id")
        ]
        row = [
            self.sport,
            "pro",
            f"s{len(self.rows)}",
            told["date"],
            *corners,
            told["result"],
            "other",
        ]
        self.rows.append(",".join(row))

    @property
    def csv(self):
        return "\n".join(
            ["sport,pool,bout_id,date,red,red_id,blue,blue_id,result,method", *self.rows]
        )


def figures(views, sport):
    """Of each career, all but how it was spelled and reported."""
    return {
        view["id"]: [view.get(name) for name in ("record", "rating", "goat", "career", "last_bout")]
        for path, view in views.items()
        if path.rpartition("/")[0] == f"{sport}/pro/athletes"
    }


def assert_same_careers(found, true):
    assert found.keys() == true.keys()
    for key, own in true.items():
        assert found[key] == [pytest.approx(one) if isinstance(one, float) else one for one in own]


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from(["mma", "boxing"]))
def test_the_careers_are_the_true_ones_in_any_order_live_and_offline(seed, sport):
    random = Random(seed)
    history = History(random, sport)
    told = as_events(*history.events) + (read(history.csv).events if history.rows else [])
    random.shuffle(told)
    offline = score(told, Rules())
    assert_same_careers(
        figures(offline, sport), figures(score(as_events(*history.truth), Rules()), sport)
    )

    # Each feed's report also knows something that the others may not.
    details = [{"division": "Lightweight"}, {"division": "Welterweight"}, {"title": "undisputed"}]
    told = [
        one.model_copy(update=Random(one.subject).choice(details))
        if one.type == "bout_completed"
        else one
        for one in told
    ]
    offline = score(told, Rules())
    # Live, the first ending of a corrected bout is published too, and everything comes in pieces.
    early = forwarded(one for one in told if one.revision == 1)
    results = early + [one.model_copy(update={"revision": 2}) for one in forwarded(told)]
    waiting = [one for one in told if one.aggregate == f"{sport}/pro"] + results
    random.shuffle(waiting)
    bench = Bench(topic=Topic.BOUTS)
    while waiting:
        size = random.choice([1, 1, 2, 9])
        bench.send(waiting[:size])
        del waiting[:size]
        if random.random() < 0.2:
            bench.restart()
    bench.settle()
    live = {
        KEYS.path(key.decode()) for key in bench.data if key.startswith(f"test:{sport}:".encode())
    }
    assert {path: bench.view(path) for path in live} == {
        path: view for path, view in offline.items() if path.startswith(f"{sport}/")
    }
    aliases = roundcast.score(told)
    for key in bench.data:
        if (path := KEYS.path(key.decode())).startswith("_/aliases/"):
            person = aliases.view(path.removeprefix("_/aliases/"))
            assert bench.view(bench.view(path)["path"])["id"] == person["id"]


@pytest.mark.parametrize("seed", range(4))
def test_and_so_they_are_with_from(seed, tmp_path):
    history = History(Random(seed), "mma")
    events = as_events(*history.events)
    Random(seed).shuffle(events)
    (tmp_path / "told.jsonl").write_bytes(b"\n".join(map(dump_event, events)))
    (tmp_path / "told.csv").write_text(history.csv, encoding="utf-8")
    (tmp_path / "true.jsonl").write_text(as_lines(history.truth))
    files = [f"--from={tmp_path / name}" for name in ("told.csv", "told.jsonl")]
    done = CliRunner().invoke(main, ["export", "athletes", *files, "--format", "jsonl"])
    assert done.exit_code == 0, done.output
    rows = map(json.loads, done.stdout.splitlines())
    found = {row["id"]: "{wins}-{losses}-{draws}".format_map(row["record"]) for row in rows}
    assert found == records(as_events(*history.truth))
