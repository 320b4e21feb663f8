"""Cards and their bouts, for a terminal."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from roundcast.analysis.bout_words import ending, judge_name, name_of, pairing, state
from roundcast.analysis.figures import MISSING, chance, clock, counted, fixed, signed
from roundcast.analysis.page import Field, Page, figure, label, words
from roundcast.analysis.source import View

_CORNERS = ("red", "blue")
_BELTS = {"interim": "interim title", "undisputed": "title"}
_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "strikes_landed": ("Landed", str),
    "strikes_attempted": ("Thrown", str),
    "head_strikes_landed": ("Head", str),
    "knockdowns": ("Knockdowns", str),
    "takedowns": ("Takedowns", str),
    "submission_attempts": ("Subs", str),
    "control_seconds": ("Control", clock),
}


def cards(page: Page, view: View) -> None:
    page.title(counted(view["count"], "card"))
    page.table(
        sorted(view["cards"], key=lambda row: row["date"] or "", reverse=True),
        label("Date", itemgetter("date")),
        label("Status", itemgetter("status")),
        words("Card", itemgetter("card")),
    )


def card(page: Page, view: View) -> None:
    page.title(view["card"])
    page.line(view["date"], counted(len(view["bouts"]), "bout"), view["status"])
    page.table(
        view["bouts"],
        words("Bout", itemgetter("bout_id")),
        words("Red", lambda bout: _marked(bout, "red")),
        words("Blue", lambda bout: _marked(bout, "blue")),
        figure("Opened", lambda bout: chance(bout["opening_red_wp"])),
        label("State", _in_brief),
    )
    page.note("Opened: red's chance before the bell. *: the winner.")


def bout(page: Page, view: View) -> None:
    page.title(pairing(view))
    page.line(view["card"], f"bout {view['bout_id']}", view["date"])
    page.line(
        view["division"],
        _BELTS.get(view["title"]),
        view["rounds"] and counted(view["rounds"], "round"),
        view["scoring"] and f"{view['scoring']} scoring",
        view["table"] and f"table {view['table']}",
    )
    page.line(state(view))
    if view["status"] in ("scheduled", "live") and view["leverage"] is not None:
        stoppage = chance(view["stoppage_probability"])
        page.line(
            f"Round {view['round']}: leverage {fixed(view['leverage'], 2)}, stoppage {stoppage}"
        )
    for one in view["deductions"]:
        taken = f"{counted(one['points'], 'point')} from {name_of(view, one['corner'])}"
        page.line(f"Deducted in round {one['round']}: {taken}", one["reason"])
    for warning in view["warnings"]:
        page.warning(warning)
    if view["timeline"]:
        _chances(page, view)
        _scorecards(page, view)
        page.table(view["timeline"], *_statistics(view["timeline"]))


def _chances(page: Page, view: View) -> None:
    page.table(
        view["timeline"],
        figure("Rd", itemgetter("round")),
        figure("Took round", lambda row: chance(row["red_round_probability"])),
        figure("Leverage", lambda row: fixed(row["leverage"], 2)),
        figure("Win before", lambda row: chance(row["red_wp_before"])),
        figure("Win after", lambda row: chance(row["red_wp_after"])),
        figure("WPA", lambda row: signed(row["red_wpa"]) if row["credited"] else MISSING),
    )
    page.note(f"For {name_of(view, 'red')}, who also comes first in each pair.")


def _scorecards(page: Page, view: View) -> None:
    columns = {
        total["judge"]: {"Total": f"{total['red']}-{total['blue']}"} for total in view["totals"]
    }
    for row in view["timeline"]:
        for one in row["cards"]:
            columns[one["judge"]][row["round"]] = f"{one['red_points']}-{one['blue_points']}"
    rounds = [row["round"] for row in view["timeline"] if row["cards"]]
    page.table(
        [*rounds, "Total"] if rounds else [],
        figure("Rd", str),
        *(figure(judge_name(judge), points.get) for judge, points in columns.items()),
        whole=True,
    )
    if rounds and view["deductions"]:
        page.note("Deductions come off the totals only.")


def _statistics(timeline: list[View]) -> Iterator[Field]:
    """A column for each figure that was sent."""
    sent = {name for row in timeline for side in _CORNERS for name in row[f"{side}_stats"] or ()}
    if sent:
        yield figure("Rd", itemgetter("round"))
    for name, (heading, write) in _FIGURES.items():
        if name in sent:
            yield figure(heading, _pair(name, write))


def _pair(name: str, write: Callable[[float], str]) -> Callable[[View], str | None]:
    def read(row: View) -> str | None:
        values = [(row[f"{side}_stats"] or {}).get(name) for side in _CORNERS]
        texts = ("?" if value is None else write(value) for value in values)
        return None if values == [None, None] else "-".join(texts)

    return read


def _marked(bout: View, corner: str) -> str | None:
    return "*" * (bout["result"] == corner) + name_of(bout, corner) if bout[corner] else None


def _in_brief(bout: View) -> str:
    match bout["status"]:
        case "final":
            return ending(bout).replace(", round ", " R").replace(", ", " ") or "final"
        case "live":
            return f"round {bout['round']} of {bout['rounds']}, red {chance(bout['red_wp'])}"
    return str(bout["status"]).replace("_", " ")
