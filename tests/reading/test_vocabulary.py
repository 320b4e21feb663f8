import pytest

from roundcast.reading.vocabulary import division_in, ending_of, is_billing, outcome_of, title_in


@pytest.mark.parametrize(
    ("text", "method", "decision", "result", "detail"),
    [
        ("S-DEC", "decision", "split", None, ""),
        ("Decision (majority)", "decision", "majority", None, ""),
        ("Technical Decision - Unanimous", "decision", "unanimous", None, ""),
        ("Split draw", "decision", "split", "draw", ""),
        ("KO/TKO", "ko", None, None, ""),
        ("TKO (head kick)", "ko", None, None, "head kick"),
        ("Submission by armbar", "submission", None, None, "armbar"),
        ("Loss by DQ", "dq", None, None, ""),
        ("CNC", "other", None, "no_contest", ""),
        ("NC (eye poke)", "other", None, "no_contest", "eye poke"),
    ],
)
def test_a_method_may_say_how_the_judges_agreed_or_that_nobody_won(
    text, method, decision, result, detail
):
    assert ending_of(text) == (method, decision, result, detail, True)


@pytest.mark.parametrize(
    ("text", "outcome", "method"),
    [
        ("Won", "win", ""),
        ("L - Decision", "loss", "Decision"),
        ("W-UD", "win", "UD"),
        ("Lost via KO", "loss", "KO"),
        ("D.Q.", None, "D.Q."),
        ("Dallas", None, "Dallas"),
    ],
)
def test_an_outcome_may_be_followed_by_its_method(text, outcome, method):
    assert outcome_of(text) == (outcome, method)


@pytest.mark.parametrize(
    ("billing", "division", "title"),
    [
        ("WBC Super-Middleweight Title Fight", "Super Middleweight", "undisputed"),
        ("Interim Women's Flyweight Title Bout", "Women's Flyweight", "interim"),
        ("Season 4 Lightweight Tournament Title Bout", "Lightweight", "none"),
        ("160 lb Catchweight Bout", None, "none"),
    ],
)
def test_a_billing_gives_the_division_and_the_belt(billing, division, title):
    assert is_billing(billing)
    assert (division_in(billing), title_in(billing)) == (division, title)


def test_a_division_of_a_promotions_own_is_no_billing():
    assert not is_billing("Novice Bout")
