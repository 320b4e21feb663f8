"""Boxing and MMA views, for a terminal. A card shows what its score is made of."""

import re
from operator import itemgetter

from roundcast.analysis.figures import MISSING, chance, counted, fixed, record, signed
from roundcast.analysis.page import Page, figure, label, words
from roundcast.analysis.source import View

NEUTRAL_RISK = 50

_NAMES = {"age_activity": "Age + activity", "fight_iq": "Fight IQ"}
_BASES = {
    "career": "pound for pound",
    "last_10": "pound for pound over the last ten bouts",
    "all_time": "pound for pound, all time",
}
_SOURCES = {"feed": "the feed's", "roundcast": "Roundcast's own", None: "unknown"}
_TITLES = {"championship_win": "won", "interim_win": "interim", "defense": "kept", "loss": "lost"}
_RESULTS = {"win": "W", "loss": "L", "draw": "D", "no_contest": "NC"}


def component_name(key: str) -> str:
    return _NAMES.get(key) or key.replace("_", " ").capitalize()


def boxer(page: Page, card: View) -> None:
    page.title(card["name"])
    page.line(
        record(card["record"]),
        card["no_contests"] and counted(card["no_contests"], "no contest"),
        card["division"],
        card["height_cm"] and f"{card['height_cm']:.0f} cm",
        "active" if card["active"] else "inactive",
        f"last bout {card['last_bout']}",
    )
    page.line(f"Form, oldest first: {' '.join(card['form'])}")
    if card["risk_factor"] is not None:
        bouts = card["risk_bouts"]
        page.line(
            f"Risk factor {signed(card['risk_factor'] - NEUTRAL_RISK, 1)}: "
            f"{counted(bouts['high'], 'bout')} above their usual opposition",
            f"{bouts['neutral']} near it",
            f"{bouts['low']} below",
        )
    else:
        page.line("Risk factor: it takes two opponents with a win or a loss")
    _window(page, f"Career, {counted(card['career']['bouts'], 'bout')}", card["career"])
    _window(page, "Last ten bouts", card["last_10"])


def _window(page: Page, heading: str, window: View) -> None:
    notes = {
        "level_of_opposition": f"over {counted(window['informative_bouts'], 'opponent')}",
        "age_activity": f"{fixed(window['bouts_a_year'])} bouts a year",
        "weight_cutting": f"mean cut {signed(window['weight_cutting'], 1)}%",
    } | {key: f"left out: {why}" for key, why in window["missing"].items()}
    shares = window["breakdown"]
    total = sum(share["weight"] for share in shares.values() if share["score"] is not None)
    rows = [
        (
            component_name(key),
            share["score"],
            None if share["contribution"] is None else 100 * share["weight"] / total,
            share["contribution"],
            notes.get(key, ""),
        )
        for key, share in shares.items()
    ]
    note = "needs a level of opposition" if window["p4p"] is None else ""
    _breakdown(page, heading, [*rows, ("P4P", None, None, window["p4p"], note)])


def fighter(page: Page, card: View) -> None:
    titles, no_contests = card["titles"], card["record"]["no_contests"]
    page.title(card["name"])
    page.line(
        record(card["record"]),
        no_contests and counted(no_contests, "no contest"),
        card["division"],
        f"last bout {card['last_bout']}",
    )
    page.line(
        f"Rating {fixed(card['rating'])} ({_SOURCES[card['rating_source']]})",
        f"evidence strength {fixed(card['evidence_strength'])}",
    )
    if titles["divisions"]:
        page.line(f"Champion at {', '.join(titles['divisions'])}: {fixed(titles['years'])} years")
    tallies = [
        titles["championship_wins"] and counted(titles["championship_wins"], "belt") + " won",
        titles["interim_wins"] and f"{titles['interim_wins']} interim",
        titles["defenses"]
        and f"{counted(titles['defenses'], 'defense')} ({titles['longest_streak']} straight)",
        titles["losses"] and f"{titles['losses']} lost",
    ]
    if any(tallies):
        page.line(f"Title bouts: {', '.join(filter(None, tallies))}")
    notes = {"fight_iq": _SOURCES[card["fight_iq_source"]]}
    notes |= dict.fromkeys(card["insufficient"], "left out: insufficient evidence")
    weights, points = card["weights"], card["contributions"]
    rows = [
        (component_name(key), score, weights[key], points[key], notes.get(key, ""))
        for key, score in card["components"].items()
    ]
    note = "too few bouts, or no peak" if card["goat"] is None else ""
    _breakdown(page, "Component", [*rows, ("GOAT", None, None, card["goat"], note)])


def _breakdown(page: Page, heading: str, rows: list[tuple[object, ...]]) -> None:
    """The last row is the total. Weights are as they stand after the missing are left out."""
    total = rows[-1]
    page.table(
        rows,
        label(heading, itemgetter(0)),
        figure("Score", lambda row: "" if row is total else fixed(row[1])),
        figure("Weight", lambda row: "" if row is total else _percent(row[2])),
        figure("Points", lambda row: fixed(row[3])),
        words("", itemgetter(4)),
        whole=True,
    )


def history(page: Page, view: View) -> None:
    page.title(f"{view['name']}: {counted(len(view['snapshots']), 'bout')}")
    page.table(
        view["snapshots"],
        label("Date", itemgetter("date")),
        words("Opponent", itemgetter("opponent")),
        figure("Rated", lambda row: fixed(row["opponent_rating"])),
        figure("Chance", lambda row: chance(row["win_probability"])),
        label("Result", lambda row: f"{_RESULTS[row['result']]} {(row['method'] or '')[:3]}"),
        label("Belt", lambda row: _TITLES.get(row["title"], "")),
        figure("Rating", lambda row: fixed(row["rating"])),
        figure("GOAT", lambda row: fixed(row["goat"])),
    )
    page.note("The opponent's rating and the chance to win are from before each bout.")


def boxing_ranking(page: Page, view: View, pool: str) -> None:
    _ranking_title(page, view, f"Boxing, {pool}", _BASES[view.get("by", "career")])
    page.table(
        view["athletes"],
        figure("#", itemgetter("rank")),
        words("Boxer", itemgetter("name")),
        words("Division", _division),
        figure("Record", lambda row: record(row["record"])),
        figure("P4P", lambda row: fixed(row["p4p"])),
        figure("Opp", lambda row: fixed(row["level_of_opposition"])),
        figure("Wins", lambda row: fixed(row["win_rate"])),
        figure("Vs 1", lambda row: fixed(row["versus_one"])),
        figure("Act", lambda row: fixed(row["age_activity"])),
    )
    if view["athletes"]:
        page.note("Opp: level of opposition. Wins: win rate. Vs 1: versus one. Act: activity.")


def mma_ranking(page: Page, view: View, pool: str) -> None:
    _ranking_title(page, view, f"MMA, {pool}", "greatest of all time")
    page.table(
        view["athletes"],
        figure("#", itemgetter("rank")),
        words("Fighter", itemgetter("name")),
        words("Division", _division),
        figure("Record", lambda row: record(row["record"])),
        figure("GOAT", lambda row: fixed(row["goat"])),
        figure("Rating", lambda row: fixed(row["rating"])),
        figure("Evidence", lambda row: fixed(row["evidence_strength"], 0)),
    )


def _ranking_title(page: Page, view: View, pool: str, basis: str) -> None:
    page.title(f"{pool}: {basis}")
    page.line(f"As of {view['as_of']}", view.get("division"))
    if not view["athletes"]:
        page.line("Nobody qualifies for this ranking yet.")


def _division(row: View) -> str:
    """`Light Heavy`, to leave the names room."""
    return re.sub(r"(?i)(?<=\w)weight$", "", row["division"] or MISSING)


def _percent(weight: float | None) -> str:
    return MISSING if weight is None else f"{weight:.1f}%"
