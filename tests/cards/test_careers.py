import datetime as dt
from random import Random

import pytest

import roundcast
from roundcast.analysis.folded import Folded
from roundcast.models.core.draft import Draft
from roundcast.models.core.versions import current_versions
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_aggregate, fold_for, forwarded
from tests.cards.feed import (
    RULES,
    cards,
    ended,
    event,
    figures,
    scheduled,
    stats,
    views_of,
    voided,
)
from tests.streams.feeds import as_events, bout

pytestmark = pytest.mark.filterwarnings("error")
SPORTS = pytest.mark.parametrize("sport", ["mma", "boxing"])


def result_of(*events):
    (result,) = forwarded(as_events(*events))
    return result


def record(events, sport="mma", athlete="ira-voss", pool="pro"):
    view = views_of(*events).get(f"{sport}/{pool}/athletes/{athlete}")
    return view and "{wins}-{losses}-{draws}".format_map(view["record"])


def test_the_result_has_the_decision_the_duration_and_the_rounds_added_up():
    rounds = [stats(1, 20, 10), stats(2, 5, 15), stats(3, 30, 1)]
    schedule = scheduled(division="Lightweight", title="interim", order=4)
    result = result_of(schedule, *rounds, *cards("rbr", "rbr", "bbr"), ended())
    expected = bout("1", sport="mma", date="2026-03-07", order=4, from_card="night") | {
        "red": {"name": "Ira Voss", "stats": figures(55)},
        "blue": {"name": "Sam Ode", "stats": figures(26)},
        "method": "decision",
        "decision": "split",
        "division": "Lightweight",
        "title": "interim",
        "rounds": 3,
        "duration_seconds": 900,
    }
    assert [result] == as_events(expected)


@pytest.mark.parametrize(
    ("schedule", "ending", "seconds"),
    [
        ({}, {"round": 2, "time_seconds": 94}, 394),
        ({"sport": "boxing"}, {"round": 2, "time_seconds": 94}, 274),
        ({"round_seconds": 120}, {"round": 3, "time_seconds": 1}, 241),
        ({}, {"round": 2, "time_seconds": 94, "duration_seconds": 814}, 814),
        ({}, {"round": 2}, None),
    ],
)
def test_the_time_fought(schedule, ending, seconds):
    result = result_of(scheduled(**schedule), ended(method="ko", **ending))
    assert result.duration_seconds == seconds


def test_figures_for_only_some_rounds_are_left_out():
    knockdown = event("round_stats", round=2, red={"knockdowns": 1}, blue={})
    for rounds in ([stats(1)], [stats(1), knockdown]):
        assert result_of(scheduled(), *rounds, ended(method="ko", round=2)).red.stats is None


@SPORTS
def test_a_correction_follows_the_result_and_a_cancellation_voids_it(sport):
    night = [scheduled(sport=sport), ended()]
    assert record(night[:1], sport) is None
    assert record(night, sport) == "1-0-0"
    assert record([*night, ended("blue", revision=2)], sport) == "0-1-0"
    assert record([*night, event("bout_cancelled")], sport) is None
    assert record([*night, voided(ended())], sport) is None


def test_a_bout_that_moves_to_another_pool_leaves_the_first():
    night = [scheduled(), ended()]
    published = [
        one.model_dump(mode="json") | {"revision": 9} for one in forwarded(as_events(*night))
    ]
    moved = [*night, *published, scheduled(pool="amateur")]
    assert (record(moved), record(moved, pool="amateur")) == (None, "1-0-0")


@SPORTS
def test_nights_that_each_number_their_bouts_from_one_all_count(sport):
    june = {"card": "june", "date": "2026-06-06"}
    events = [scheduled(sport=sport), ended(), scheduled(blue="Lee Ash", sport=sport, **june)]
    events += [ended(card="june"), bout("1", "Ira Voss", "Kit Roe", sport)]
    assert record(events, sport) == "3-0-0"
    in_april = roundcast.score(events, as_of="2026-04-01").view(f"{sport}/pro/athletes/ira-voss")
    assert in_april["record"]["wins"] == 2


def test_a_result_dated_far_ahead_is_in_no_career_as_on_the_log():
    ahead = str(dt.date.today() + dt.timedelta(days=400))
    with pytest.raises(roundcast.BadInput, match="over 2 days ahead"):
        roundcast.score([scheduled(date=ahead), ended()])
    assert Folded(as_events(scheduled(date=ahead), ended()), Rules()).view("pools")["count"] == 0


@SPORTS
@pytest.mark.parametrize("seed", range(30))
def test_a_pool_is_the_same_whether_results_come_one_by_one_or_together(sport, seed):
    random, path, sent = Random(seed), f"{sport}/pro", []

    def facts(wanted):
        return [(key, list(current_versions(sent)[path][key].values())) for key in wanted]

    draft = Draft(path, facts)
    for _ in range(25):
        fields = {"date": f"2020-03-0{random.choice([1, 2, 2, 2])}", "result": "blue"}
        fields["from_card"] = random.choice([None, "a", "b c"])
        one = bout(random.choice(["1", "2", "1 a"]), *random.sample("ABCD", 2), sport, **fields)
        sent += as_events(one | {"type": "bout_voided"} if random.random() < 0.15 else one)
        draft.settle(fold_for(path, RULES), [sent[-1].subject])
        assert draft.views == fold_aggregate(path, current_versions(sent)[path], RULES).views


def test_a_matchup_is_made_from_the_results_of_cards():
    matchup = roundcast.score([scheduled(), ended()]).view("mma/pro/matchups/Sam Ode/Ira Voss")
    assert [meeting["result"] for meeting in matchup["meetings"]] == ["blue"]
