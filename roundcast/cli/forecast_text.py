"""A matchup, as a person wants to read it."""

from operator import itemgetter

from roundcast.analysis.bout_words import STOPPAGES
from roundcast.analysis.figures import chance, fixed, record
from roundcast.analysis.page import Page, figure, label, words
from roundcast.models.careers import Matchup, Tape

SCORES = {"boxing": "P4P", "mma": "Rating"}


def print_matchup(matchup: Matchup) -> None:
    red, blue, probability = matchup["red"], matchup["blue"], matchup["red_win_probability"]
    page = Page()
    page.title(f"{red['name']} v {blue['name']}")
    page.line(f"{matchup['sport']}/{matchup['pool']}", matchup["date"])
    score = SCORES[matchup["sport"]]
    reds, blues = _tape(red, probability, score), _tape(blue, 1 - probability, score)
    page.table(
        [row for row in reds if reds[row] is not None or blues[row] is not None],
        label("", str),
        figure(red["name"], reds.get),
        figure(blue["name"], blues.get),
    )
    results = {"red": f"{red['name']} won", "blue": f"{blue['name']} won", "draw": "Draw"}
    page.table(
        matchup["meetings"],
        label("They met", itemgetter("date")),
        words("Result", lambda bout: results.get(bout["result"], "No contest")),
        label("Method", lambda bout: STOPPAGES.get(bout["method"], bout["method"])),
    )
    page.table(
        matchup["common_opponents"],
        words("Both have fought", itemgetter("name")),
        figure(red["name"], lambda opponent: " ".join(opponent["red"])),
        figure(blue["name"], lambda opponent: " ".join(opponent["blue"])),
    )
    page.print()


def _tape(tape: Tape, probability: float, score: str) -> dict[str, object]:
    return {
        "Chance": chance(probability),
        "Record": record(tape["record"]) if tape["known"] else "debut",
        "Form": " ".join(tape["form"]) or None,
        score: None if tape["score"] is None else fixed(tape["score"]),
        "Division": tape["division"],
        "Age": tape["age"],
        "Height (cm)": tape["height_cm"] and round(tape["height_cm"]),
        "Reach (cm)": tape["reach_cm"] and round(tape["reach_cm"]),
        "Last bout": tape["last_bout"],
        "Days off": tape["days_off"],
    }
