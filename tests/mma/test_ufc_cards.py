"""UFC nights imported as cards: a small invented one, and the public history."""

import pytest

from roundcast.errors import BadInput
from roundcast.importers.ufc_scrape import import_ufc_scrape_cards
from roundcast.importers.ufc_terms import detail_of
from roundcast.importers.ufcstats import import_ufcstats, import_ufcstats_cards
from roundcast.models.cards import officials_tally, read_bout
from roundcast.models.core.versions import current_versions
from roundcast.models.rules import Rules
from roundcast.models.scoring import fold_aggregate, forwarded, score, settled
from tests.mma.test_importers import SHEETS

BOUTS = """\
id,event_id,bout_order,red_fighter_id,blue_fighter_id,red_outcome,blue_outcome,type_verbose,\
outcome_method,end_round,total_time_seconds,round_time_format,end_round_time_seconds
b2,e1,2,fly,bo,L,W,UFC Flyweight Title Bout,KO/TKO,2,354,5 Rnd (5-5-5-5-5),54
b1,e1,1,middle,cy,D,D,Middleweight Bout,Decision - Split,1,300,1 Rnd (5),300
"""
JUDGES = "bout_id,round,judge,red_points,blue_points\nb1,1,1,10,9\nb1,1,2,9,10\nb1,1,3,10,10\n"
CARD_SHEETS = SHEETS | {
    "events": "id,name,date,is_ufc_event\ne1,Noche,2023-09-16,1\n",
    "bouts": BOUTS,
    "judges": JUDGES,
    "deductions": "bout_id,round,corner,points,reason\nb2,2,Red,1,Low Blow\n",
}


@pytest.fixture
def write(tmp_path):
    def write(name="bouts", old="", new=""):
        assert old in CARD_SHEETS[name]
        for each, text in CARD_SHEETS.items():
            (tmp_path / f"{each}.csv").write_text(text.replace(old, new) if each == name else text)
        return tmp_path

    return write


def test_both_formats_tell_a_night_in_the_order_that_it_aired(write):
    events = import_ufcstats_cards(write()).events
    assert events == import_ufc_scrape_cards(write()).events
    assert [(event.bout_id, event.fact) for event in events] == [
        ("b1", "schedule"),
        ("b2", "schedule"),
        *(("b1", fact) for fact in ("start", "round 1 bell")),
        *(("b1", f"round 1 judge {judge}") for judge in (1, 2, 3)),
        ("b1", "ending"),
        *(("b2", fact) for fact in ("start", "round 1 stats", "round 2 deduction red")),
        *(("b2", fact) for fact in ("ending", "round 2 stats")),
    ]
    main_event = events[1]
    assert (main_event.card, main_event.rounds, main_event.title) == ("Noche", 5, "undisputed")
    assert main_event.red.stats is None


@pytest.mark.parametrize(
    ("ending", "rounds", "technical"),
    [
        ("2,900,1 Rnd + OT (12-3),180", 2, False),
        ("1,720,1 Rnd + OT (12-3),720", 1, False),
        ("2,660,3 Rnd (10-5-5),60", 3, True),
        ("1,2000,No Time Limit,2000", 1, False),
    ],
)
def test_an_old_time_format_keeps_its_duration_and_its_kind_of_decision(
    write, ending, rounds, technical
):
    events = import_ufcstats_cards(write("bouts", "1,300,1 Rnd (5),300", ending)).events
    assert forwarded(events)[0].duration_seconds == int(ending.split(",")[1])
    view = score(events, Rules())["cards/Noche/bouts/b1"]
    assert (view["rounds"], view["technical"]) == (rounds, technical)


@pytest.mark.parametrize(
    ("method", "details", "detail"),
    [
        ("Submission", "Rear Naked Choke ", "Rear Naked Choke"),
        ("TKO - Doctor's Stoppage", "Facial Cut", "Doctor's Stoppage: Facial Cut"),
        ("KO/TKO", "to Corner Stoppage", "Corner Stoppage"),
        ("Overturned", "Failed Drug Test A Judge 28 - 29.", "Overturned"),
        ("Decision - Split", "Point Deducted", None),
    ],
)
def test_the_detail_says_how_it_ended_and_never_gives_the_scores(method, details, detail):
    assert detail_of(method, details) == detail


def test_two_events_with_one_name_are_two_cards(write):
    folder = write("events", "1\n", "1\ne2,Noche,2024-09-14,1\n")
    assert import_ufcstats_cards(folder).events[0].card == "Noche (e1)"


@pytest.mark.parametrize(
    ("new", "warning"), [("b9,1,3", "there is no bout 'b9'"), ("b1,2,3", "b1 had no round 2")]
)
def test_a_judges_card_that_fits_no_round_is_left_out_with_a_warning(write, new, warning):
    [problem] = import_ufcstats_cards(write("judges", "b1,1,3", new)).warnings
    assert warning in problem.cause
    assert problem.position.endswith("judges.csv, line 4")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("judges", "1,2,9,10", "1,2,9,11", "judges.csv, line 3: blue_points: must be"),
        ("judges", "b1,1,2", "b1,1,1", "judges.csv, line 3: contradicts line 2"),
        ("deductions", "Red", "green", "deductions.csv, line 2: corner: must be 'red' or 'blue'"),
        ("bouts", "1 Rnd (5)", "5 min", "line 3: round_time_format: must be written as 3 Rnd"),
        ("events", "name", "title", "needs a column for name"),
    ],
)
def test_a_damaged_sheet_is_refused_with_the_place(write, name, old, new, message):
    with pytest.raises(BadInput, match=message):
        import_ufcstats_cards(write(name, old, new))


@pytest.fixture(scope="module")
def history(shared_data):
    imported = import_ufcstats_cards(shared_data / "ufc")
    assert (imported.skipped, imported.warnings) == ([], [])
    return imported.events


def test_the_real_cards_give_the_official_results_but_for_those_overturned(history):
    bouts = [
        read_bout(f.values()) for card in current_versions(history).values() for f in card.values()
    ]
    decisions = [bout for bout in bouts if bout.scorecards]
    assert (len(decisions), sum(len(bout.deductions) for bout in decisions)) == (2993, 71)
    tallies = [(bout.ending, officials_tally(bout)) for bout in decisions]
    others = [ending.detail for ending, tally in tallies if tally["result"] != ending.result]
    assert others == ["Overturned"] * 11
    # The source calls these unanimous, though its own scores have one judge dissent or draw.
    disputed = ["d4a309663a4da799", "e7ad1c3a763c7cae", "398db40015b3c81c"]
    assert [ending.bout_id for ending, tally in tallies if tally["warnings"]] == disputed
    assert sum(tally["decision"] == ending.decision for ending, tally in tallies) == 2993 - 11 - 3


def test_the_history_as_cards_gives_the_same_careers_as_the_plain_import(shared_data, history):
    plain = import_ufcstats(shared_data / "ufc").events
    as_cards, as_results = (
        fold_aggregate("mma/ufc", settled(events, forwarded(events))["mma/ufc"], Rules()).views
        for events in (history, plain)
    )
    assert len(as_results) > 2 * 2553
    assert as_cards == as_results
    forecasts = {
        (snapshot["bout_id"], snapshot["corner"]): snapshot["win_probability"]
        for view in as_results.values()
        for snapshot in view.get("snapshots", ())
    }
    for event in history:
        if event.type == "bout_scheduled":
            assert abs(event.red_win_probability - forecasts[event.bout_id, "red"]) < 1e-4
