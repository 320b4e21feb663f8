"""An edited sheet, beside what is already published."""

import pytest

from roundcast.errors import BadInput
from roundcast.models.core.standing import standing
from roundcast.models.events import MatchHold, MatchScheduled
from roundcast.models.rules import Rules
from roundcast.models.scoring import score
from roundcast.reading.files import SheetOptions, read_files
from roundcast.reading.json_events import today
from roundcast.reading.republishing import compare
from tests.reading.sheets import as_dict, problems, read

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


def card(date="2020-03-07", red="Ana", blue="Bea", bout_id=1, revision=""):
    header = "sport,pool,bout,date,red,blue,result,revision"
    return f"{header}\nmma,p,{bout_id},{date},{red},{blue},red,{revision}"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (card(), card("2020-06-13", blue="Cy")),
        (league_sheet(2), league_sheet(2, "2020-06-13", other="Waco")),
    ],
    ids=["bout", "match"],
)
def test_a_number_that_is_used_again_erases_nothing(first, second, tmp_path):
    log = []
    publish(log, first)
    with pytest.raises(BadInput, match=r"(?s)--dated-ids.*--replace.*line 2: .* of 2020-06-13"):
        publish(log, second)
    publish(log, second, dated_ids=True)
    [subjects] = standing(log).values()
    assert len(subjects) == 2

    paths = [tmp_path / "march.csv", tmp_path / "june.csv"]
    for path, text in zip(paths, (first, second), strict=True):
        path.write_text(text)
    with pytest.raises(BadInput, match=r"june\.csv, line 2: .* already stands as"):
        read_files(paths, SheetOptions(season="2026"))
    both = first + "\n" + second.partition("\n")[2]
    assert "--dated-ids" in str(problems(both))
    assert len({event.subject for event in read(both, dated_ids=True).events}) == 2


@pytest.mark.parametrize(
    ("edited", "is_warned_of"),
    [
        (card(blue="Bee"), False),
        (card("2020-03-08"), True),
        (card(red="Cy", blue="Di"), True),
        (card("2020-06-13", blue="Cy", revision=2), True),
    ],
    ids=["name", "date", "both names", "higher revision"],
)
def test_a_correction_is_still_a_correction(edited, is_warned_of):
    log = []
    publish(log, card())
    said = ["replaced under the same id: bout '1' was 'Ana' v 'Bea' of 2020-03-07"]
    assert publish(log, edited).warnings == said * is_warned_of


def test_one_bout_under_two_ids_is_warned_of():
    log = []
    publish(log, card())
    [warning] = publish(log, card(), dated_ids=True).warnings
    assert warning.endswith("count twice: bout '2020-03-07-1' and '1'")


def test_a_sheet_that_turns_the_sides_during_a_hold_gives_no_team_the_others_points():
    log = []
    publish(log, league_sheet(2))
    log.append(MatchHold(**MATCH, through_round=0, shown=tuple(log[1:])))
    assert "during a hold" in publish(log, league_sheet(3), home_first=True).warnings[0]
    assert shown(log, "away", "away_score", "held_rounds") == ["Phoenix", 2, [3]]
    log.append(MatchHold(**MATCH, through_round=None))
    publish(log, league_sheet(3), home_first=True)
    assert shown(log, "home", "home_score") == ["Phoenix", 3]


def bouts_of(*names, first=1):
    rows = [f"mma,ufc,b{at},2020-03-0{at},{name},Bea,red" for at, name in enumerate(names, first)]
    return "\n".join(["sport,pool,bout_id,date,red,blue,result", *rows])


@pytest.mark.parametrize("other", ["Sean O’Neil", "Seán O'Neil", "Sean O`Neil"])
def test_a_name_that_looks_like_a_published_one_is_told_of_and_keeps_its_id(other):
    log = []
    publish(log, bouts_of("Sean O'Neil"))
    [warning] = publish(log, bouts_of(other, first=2)).warnings
    assert "look alike count as two people" in warning
    assert repr(other) in warning
    assert [event.red.name for event in log] == ["Sean O'Neil", other]
    assert publish(log, bouts_of("Sean O'Neil", first=2)).warnings == []
    assert publish(log, bouts_of("SEAN O'NEIL", first=3)).warnings == []


def test_look_alikes_are_told_of_within_a_sheet_and_between_files(tmp_path):
    [warning] = read(bouts_of("O'Neil", "o’neil")).warnings
    assert warning.endswith("""one way): "O'Neil" and 'o’neil'""")
    files = [tmp_path / "6.csv", tmp_path / "7.csv"]
    for match, file, name in zip((6, 7), files, ("O'Neil", "O’Neil"), strict=True):
        file.write_text(league_sheet(2, f"2020-03-0{match}", match).replace("Ana", name))
    assert "look alike" in read_files(files, SheetOptions(season="2026")).warnings[-1]


def test_look_alikes_with_ids_of_their_own_are_let_be():
    rows = bouts_of("José,1", "Jose,2").replace("red,blue", "red,red_id,blue")
    assert read(rows).warnings == []
