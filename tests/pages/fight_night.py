"""An eight-bout card with every kind of ending, as steps in the console.

Call `build`, then `run`, which stops after each bout so that its graphics can be looked at.
"""

DATE = "2026-03-07"
BOUTS = [
    ("Ira Voss", "Sam Ode", {"Division": "Flyweight"}),
    ("Noor Haddad", "Kit Marsh", {"Division": "Bantamweight"}),
    ("Teo Brandt", "Luis Prado", {"Division": "Featherweight"}),
    ("Ade Okoro", "Max Lindt", {"Division": "Lightweight"}),
    ("Yuna Seo", "Rita Calder", {"Division": "Strawweight", "Scoring": "open"}),
    ("Omar Daas", "Finn Roche", {"Division": "Welterweight", "Scoring": "closed"}),
    ("Ben Tull", "Jon Arce", {"Division": "Middleweight"}),
    ("Eva Novak", "Mia Duarte", {"Division": "Flyweight", "Rounds": 5, "Belt": "undisputed"}),
]


def build(console, card, pool):
    console.new_card(card, pool, DATE)
    for red, blue, fields in BOUTS:
        console.add_bout(red, blue, **fields)


def run(console):
    """From the running order. Yields each bout's name once its result is announced."""
    console.open_bout(BOUTS[0][0])
    for fight in FIGHTS:
        if fight is not FIGHTS[0]:
            console.next_bout()
        console.press("Start the bout")
        fight(console)
        yield fight.__name__


def split_decision(console):
    console.score("rrr", "bbb", "rbr", unofficial="r")
    console.announce("Ira Voss wins · Split decision")


def first_round_knockout(console):
    console.knockdown("Kit Marsh")
    console.stop("KO/TKO", "Kit Marsh", time="1:34")
    console.announce("Kit Marsh wins · KO/TKO, round 1, 1:34")


def deduction_that_makes_a_draw(console):
    console.score("rrr")
    console.deduct("Teo Brandt", "eye poke")
    console.score("rrr", "bbb")
    console.announce("Unanimous draw")


def technical_decision(console):
    console.score("bbb", "rrb")
    console.stop("Technical decision", time="2:10", detail="clash of heads")
    console.give_cards("bbb")
    console.announce(
        "Max Lindt wins · Technical unanimous decision, round 3, 2:10 · clash of heads"
    )


def submission_under_open_scoring(console):
    console.score("rrb")
    console.stop("Submission", "Yuna Seo", time="405", detail="armbar")
    console.announce("Yuna Seo wins · Submission, round 2, 4:05 · armbar")


def result_corrected_afterwards(console):
    console.score("rrr", "bbb", "rrb")
    console.announce("Omar Daas wins · Split decision")
    console.correct(3, "rbb")
    console.press("Correct the result")
    console.tick("By the cards")
    console.announce("Finn Roche wins · Split decision")


def disqualification(console):
    console.press("Bell: end round 1")
    console.stop("Disqualification", "Ben Tull", time="0:48")
    console.announce("Ben Tull wins · Disqualification, round 2, 0:48")


def majority_decision_for_a_title(console):
    console.knockdown("Eva Novak")
    console.score("RRR", "rrb", "bbb", "rrr", "rbb")
    console.announce("Eva Novak wins · Majority decision")


FIGHTS = [
    split_decision,
    first_round_knockout,
    deduction_that_makes_a_draw,
    technical_decision,
    submission_under_open_scoring,
    result_corrected_afterwards,
    disqualification,
    majority_decision_for_a_title,
]
