"""An edited sheet, beside what is already published."""

from roundcast.models.core.standing import standing
from roundcast.models.events import MatchScheduled
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.reading.json_events import today
from roundcast.reading.republishing import compare
from tests.reading.sheets import as_dict, read

MATCH = {"season": "2026", "match_id": "6"}


def league_sheet(rounds, date="2020-03-21", match=6, other="Boston"):
    rows = [
        f"{match},{number},{date},{side}"
        for number in range(1, rounds + 1)
        for side in ("Phoenix,Ana,1", f"{other},Bea,0")
    ]
    return "\n".join(["Match,Round,Date,Team,Fighter,Points", *rows])


def publish(log, content, **options):
    def facts(unit, _subjects):
        subjects = standing(log).get(unit, {})
        return [event for each in subjects.values() for event in each.values()]

    edition = compare(read(content, **options), facts)
    log += edition.events
    return edition


def shown(log, *fields):
    view = score(log, Rules())["seasons/2026/matches/6"]
    return [view[field] for field in fields]


def test_a_deleted_last_round_counts_until_it_is_voided_and_can_be_put_back():
    log = []
    publish(log, league_sheet(3))
    edition = publish(log, league_sheet(2))
    assert shown(log, "rounds", "away_score") == [3, 3]
    assert [as_dict(event) for event in edition.removals] == [
        {"type": "round_voided", **MATCH, "round": 3}
    ]
    log += edition.removals
    assert publish(log, league_sheet(2)).removals == []
    assert shown(log, "rounds", "away_score") == [2, 2]
    publish(log, league_sheet(3))
    assert shown(log, "rounds", "away_score") == [3, 3]


def test_a_deleted_match_is_offered_for_cancelling_once():
    log = []
    publish(log, league_sheet(3))
    [removal] = publish(log, league_sheet(3, match=7)).removals
    assert as_dict(removal) == {"type": "match_status", **MATCH, "status": "cancelled"}
    log.append(removal)
    assert publish(log, league_sheet(3, match=7)).removals == []
    assert "match_status of open" in publish(log, league_sheet(3)).warnings[0]


def test_a_deleted_bouts_void_has_the_revision_that_stands():
    header, log = "sport,pool,bout_id,date,red,blue,result,revision\n", []
    publish(log, header + "mma,ufc,b1,2020-03-07,A,B,red,3")
    [removal] = publish(log, header + "mma,ufc,b2,2020-03-07,C,D,red,").removals
    assert (removal.type, removal.bout_id, removal.revision) == ("bout_voided", "b1", 3)


def test_renaming_a_team_does_not_swap_the_published_sides():
    log = []
    publish(log, league_sheet(3))
    publish(log, league_sheet(3, other="Tucson"))
    assert shown(log, "home", "away", "home_score", "away_score") == ["Tucson", "Phoenix", 0, 3]


def test_a_sheet_that_names_the_home_team_overrules_the_published_sides_with_a_warning():
    log = []
    publish(log, league_sheet(3))
    edition = publish(log, league_sheet(3), home_first=True)
    assert shown(log, "home", "home_score") == ["Phoenix", 3]
    assert "changed places" in edition.warnings[0]


def test_tonights_sheet_keeps_the_sides_and_length_that_a_feed_scheduled():
    log = [MatchScheduled(**MATCH, home="Phoenix", away="Boston", rounds=21)]
    publish(log, league_sheet(5, today()))
    assert shown(log, "home", "home_score", "rounds_left") == ["Phoenix", 5, 16]


def test_losing_a_published_stage_is_warned_of():
    log = []
    publish(log, league_sheet(3), fill={"stage": "playoffs"})
    assert "match '6' had 'playoffs'" in publish(log, league_sheet(3)).warnings[0]
