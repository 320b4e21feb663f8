import pytest

from tests.air.fight_night import HOSTILE, Bout, ask, csv_rows, feed, publish_rivalry
from tests.cards.feed import cards, deducted, ended, scheduled, scored, stats, voided


def columns(row, names):
    return [row[name] for name in names.split()]


def test_a_bout_is_one_row_from_its_schedule_to_its_result(serve, bout):
    bout.send(scheduled(pool=None, red_win_probability=0.999))
    [row] = feed(serve, "bout", bout.query)
    assert columns(row, "red round_text red_wp_text") == ["Ira Voss", "3 rounds", ">99%"]

    bout.send(scored(1, 0), stats(1, red=31), deducted(1, "blue"))
    serve.wait_for(f"cards/{bout.card}/live/bout")
    [row] = feed(serve, "bout", f"card={bout.card}")
    assert columns(row, "round_text unofficial_text") == ["Round 2 of 3", "10–8"]
    assert columns(row, "blue_deducted_text last_red_strikes_landed") == ["-1", 31]

    bout.send(ended("blue", "ko", round=2, time_seconds=94))
    [row] = feed(serve, "bout", bout.query)
    assert columns(row, "winner_text result_text") == ["Sam Ode", "KO/TKO, round 2, 1:34"]
    assert columns(row, "blue_wp_text leverage_text stale") == ["100%", "", False]
    rounds = feed(serve, "bout-rounds", bout.query)
    assert [row["blue_wp_text"] == "100%" for row in rounds] == [False, True]


def test_the_judges_cards_are_a_row_each_with_the_unofficial_one_last(serve, bout):
    # The deduction turns 29–28, 29–28 and 28–29 into a majority draw.
    bout.send(scheduled(pool=None), *cards("rrb", "rbr", "bbr"), scored(1, 0), deducted(3, "red"))
    assert [row["judge_text"] for row in feed(serve, "scorecards", bout.query)] == ["Unofficial"]
    bout.send(ended("draw"))
    rows = feed(serve, "scorecards", bout.query)
    assert [columns(row, "judge_text round_2_text total_text") for row in rows[:3]] == [
        ["Judge 1", "10–9", "28–28"],
        ["Judge 2", "9–10", "28–28"],
        ["Judge 3", "9–10", "27–29"],
    ]
    assert feed(serve, "running-order", bout.query)[0]["result_text"] == "Majority draw"


def test_the_feeds_of_a_match_take_red_for_home_and_give_no_score(serve, bout):
    bout.send(scheduled(pool=None), *cards("bbb", "bbb", "bbb"), ended("blue"))
    [row] = feed(serve, "match", bout.query)
    assert list(row) == list(feed(serve, "match", "season=none")[0])
    assert columns(row, "home away winner away_wp_text") == ["Ira Voss", "Sam Ode", "away", "100%"]
    assert {row[name] for name in row if name.endswith(("score", "points"))} == {None}

    bout.send(ended("no_contest", None, round=1))
    [row] = feed(serve, "match", bout.query)
    assert columns(row, "winner winner_text home_wp_text") == [None, "No contest", ""]

    bout.send(voided(ended()), stats(3))
    [row] = feed(serve, "match", bout.query)
    assert columns(row, "status round_text") == ["live", "Awaiting decision"]


def test_the_tape_has_the_records_from_before_the_bell_even_afterwards(serve, bout):
    publish_rivalry(serve, "mma", bout.card, winner="Al")
    schedule = scheduled("Al", "New Comer", pool=bout.card, red_win_probability=0.7)
    bout.send(schedule | {"date": "2026-04-01"}, ended("blue", "ko", round=1))
    serve.wait_for(f"mma/{bout.card}/athletes/al", lambda al: al["record"]["losses"] == 1)
    serve.wait_for(f"{bout.path}/tape", lambda tape: tape["matchup"])
    [row] = feed(serve, "tape", bout.query)
    assert columns(row, "red_record_text red_form_text") == ["12–0", "W W W W W"]
    assert columns(row, "blue_record_text meetings opening_red_wp_text") == ["Newcomer", 0, "70%"]


def test_the_running_order_leaves_out_a_bout_with_no_schedule_and_keeps_names_text(serve, bout):
    Bout(serve, bout.card, "unscheduled").send(stats(1))
    bout.send(scheduled(HOSTILE, pool=None, division="-70 kg"), ended("red", "dq"))
    [row] = csv_rows(serve, "running-order", f"card={bout.card}")
    assert columns(row, "place red winner_text") == ["1", f"'{HOSTILE}", f"'{HOSTILE}"]
    assert columns(row, "division result_text") == ["'-70 kg", "Disqualification"]


@pytest.mark.parametrize("name", ["match", "bout", "scorecards", "tape", "running-order"])
def test_a_delayed_feed_of_a_bout_is_blank_until_its_delay_has_filled(serve, bout, name):
    bout.send(scheduled(pool=None), scored(1, 0))
    [row] = feed(serve, name, f"{bout.query}&delay=600")
    assert [column for column in row if row[column]] == ["stale"]
    assert ask(serve, f"/v1/{bout.path}/tape?delay=600").status == 503
