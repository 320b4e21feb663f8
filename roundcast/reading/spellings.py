"""One spelling for each team and athlete of a sheet.

Both are known by their names, so `boston` or `O’Neil` in one row would split their figures in two.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from roundcast.reading.findings import quoted
from roundcast.reading.scoresheet import Entry, Scoresheet
from roundcast.reading.values import as_typed

_TEAMS = ("team", "home", "away")
_ATHLETES: tuple[str, ...] = ("fighter", "home_fighter", "away_fighter")
_ATHLETES += ("red_name", "blue_name", "athlete", "opponent")


def spell_one_way(sheet: Scoresheet, entries: Sequence[Entry]) -> None:
    _use_commonest(sheet, entries, _TEAMS, _team_key)
    # Letter case already makes no difference to an athlete's id.
    _use_commonest(sheet, entries, _ATHLETES, as_typed)


def _team_key(name: str) -> str:
    return unicodedata.normalize("NFKC", as_typed(name)).casefold().rstrip(".")


def _use_commonest(
    sheet: Scoresheet, entries: Sequence[Entry], columns: Sequence[str], key: Callable[[str], str]
) -> None:
    uses = Counter(
        entry.values[column] for entry in entries for column in columns if column in entry.values
    )
    commonest: dict[str, str] = {}
    respelled = {}
    for name in sorted(uses, key=lambda name: (-uses[name], not name.istitle(), name)):
        usual = commonest.setdefault(key(name), name)
        if usual != name:
            respelled[name] = usual
            sheet.note("names spelled two ways", f"{quoted(name)} is read as {quoted(usual)}")
    for entry in entries if respelled else ():
        for column in columns:
            if entry.values.get(column) in respelled:
                entry.values[column] = respelled[entry.values[column]]
