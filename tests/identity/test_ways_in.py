"""The same rules stand behind HTTP, the command and Python, embedded and on Kafka."""

import datetime as dt

import pytest

from roundcast.reading.json_events import today
from tests.cards import feed
from tests.identity.ledger import league_sheet
from tests.identity.ways import WAYS, Refused, Sender
from tests.streams import feeds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Promotion:
    """A card, a pool and a season of one name."""

    def __init__(self, serve, name):
        self.serve, self.name = serve, name

    def billed(self, red="Ira Voss", blue="Sam Ode", **fields):
        return feed.scheduled(red, blue, card=self.name, pool=self.name, **fields)

    def ended(self, result="red", **fields):
        return feed.ended(result, card=self.name, **fields)

    def reported(self, bout_id, red="Ira Voss", blue="Sam Ode", date="2026-03-07", **fields):
        return feeds.bout(bout_id, red, blue, "mma", pool=self.name, date=date, **fields)

    def voided(self, bout_id):
        return {"type": "bout_voided", "sport": "mma", "pool": self.name, "bout_id": bout_id}

    def view(self, path):
        self.serve.wait_until_idle()
        return self.serve.view(path.format(self.name))

    def match(self, *fields):
        view = self.view("seasons/{}/matches/6")
        return [view[field] for field in fields]

    def records(self):
        self.serve.wait_until_idle()
        searches = (f"search?q={letter}&pool=mma/{self.name}" for letter in "iskol")
        found = [one for search in searches for one in self.serve.view(search)["results"]]
        return {one["id"]: "{wins}-{losses}".format_map(one["record"]) for one in found}


@pytest.fixture
def ours(serve, namespace):
    return Promotion(serve, namespace)


@pytest.fixture(params=WAYS)
def send(request, serve, tmp_path):
    return Sender(serve, request.param, tmp_path)


def test_an_id_with_a_result_is_taken_until_it_is_replaced(ours, send):
    match = {"season": ours.name, "date": "2026-03-07"}
    ours.serve.publish(
        ours.billed(),
        ours.ended(),
        feeds.schedule(**match),
        feeds.result(1, season=ours.name),
    )
    others = [ours.billed("Kit Roe", "Lee Ash"), feeds.schedule(**match, home="Reno", away="Ely")]
    with pytest.raises(Refused, match=r"(?s)'Ira Voss' v 'Sam Ode'.*'Phoenix' v 'Boston'.*replace"):
        send.events(*others)
    assert ours.records() == {"ira-voss": "1-0", "sam-ode": "0-1"}
    assert ours.match("home", "home_score") == ["Phoenix", 1]

    send.events(*others, replace=True)
    assert ours.view("cards/{}/bouts/1")["status"] == "scheduled"
    assert ours.match("home", "home_score") == ["Reno", 0]
    assert ours.records() == {}


def test_a_sheet_erases_no_bout_under_a_number_that_is_used_again(ours, send):
    def sheet(row):
        return f"sport,pool,bout_id,date,red,blue,result\nmma,{ours.name},1,{row},red"

    send.sheet(sheet("2026-03-07,Ira Voss,Sam Ode"))
    for row in ("2026-09-07,Sam Ode,Ira Voss", "2026-03-07,Kit Roe,Lee Ash"):
        with pytest.raises(Refused, match="'Ira Voss' v 'Sam Ode' of 2026-03-07"):
            send.sheet(sheet(row))
    assert ours.records() == {"ira-voss": "1-0", "sam-ode": "0-1"}


def test_results_keep_their_fixture_and_a_guess_names_no_winner(ours, send):
    ours.serve.publish(feeds.schedule(season=ours.name, stage="playoffs", date="2020-03-21"))
    send.sheet(league_sheet(2), ours.name)
    fields = ("stage", "rounds", "home_score", "status", "winner")
    assert ours.match(*fields) == ["playoffs", 24, 2, "live", None]

    rows = [f"{match},{number},A{match},B{match},1,0" for match in (7, 8) for number in (1, 2)]
    undated = "\n".join(["Match,Round,Home,Away,Home Points,Away Points", *rows])
    with pytest.raises(Refused, match="no date and no length"):
        send.sheet(undated, ours.name)
    assert ours.view("seasons/{}/matches/7") is None


def test_a_bout_counts_once_and_a_void_takes_out_only_the_feeds_report(ours, send):
    ours.serve.publish(ours.billed(), ours.ended())
    ours.serve.wait_until_idle()
    with pytest.raises(Refused, match=f"bout_cancelled.*on card '{ours.name}'"):
        send.events(ours.voided("1"))

    imported = ours.reported("x", "SAM ODE", "Ira Vöss", result="blue")
    rematch = ours.reported("1", date="2025-01-01")
    send.events(imported, rematch)
    assert ours.records() == {"ira-voss": "2-0", "sam-ode": "0-2"}

    send.events(ours.ended("blue", revision=2), ours.voided("1"))
    assert ours.records() == {"ira-voss": "0-1", "sam-ode": "1-0"}


def test_a_bout_of_next_week_cannot_end_and_held_sides_cannot_turn(ours, send):
    hold = {"type": "match_hold", "season": ours.name, "match_id": "6", "through_round": 1}
    ours.serve.publish(
        ours.billed(date=str(today() + dt.timedelta(days=7))),
        feeds.schedule(season=ours.name),
        feeds.result(1, 4, season=ours.name),
        hold,
    )
    turned = feeds.schedule(season=ours.name, home="Boston", away="Phoenix")
    with pytest.raises(Refused, match=r"(?s)2 days.*sides"):
        send.events(ours.ended(), turned)
    assert ours.view("cards/{}/bouts/1")["status"] == "scheduled"
    assert ours.match("home", "home_score") == ["Phoenix", 4]


def test_spellings_are_one_athlete_and_a_merge_joins_the_rest(ours, send):
    names = ["O'Malley", "O\u2019Malley", "O'Mal\u200bley", "Sugar"]
    wins = [
        ours.reported(str(at), name, "Sam Ode", f"202{at}-03-07") for at, name in enumerate(names)
    ]
    merged = {"type": "person_merged", "sport": "mma", "pool": ours.name, "id": "sugar"}
    send.events(*wins[:3], merged | {"into": "o'malley"}, wins[3])
    assert ours.records() == {"o'malley": "4-0", "sam-ode": "0-4"}
    assert ours.view("mma/{}/athletes/sugar")["id"] == "o'malley"
