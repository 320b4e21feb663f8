"""One spelling for each team and athlete of a sheet.

Both are known by their names, so `boston` or `O’Neil` in one row would split their figures in two.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import cast

from roundcast.models.core.event import Event
from roundcast.models.core.fields import id_from_name
from roundcast.models.core.names import plain
from roundcast.models.events import BoutCompleted, BoutScheduled, RoundResult
from roundcast.reading.findings import quoted
from roundcast.reading.scoresheet import Entry, Scoresheet
from roundcast.reading.values import as_typed

_TEAMS = ("team", "home", "away")
_ATHLETES: tuple[str, ...] = ("fighter", "home_fighter", "away_fighter")
_ATHLETES += ("red_name", "blue_name", "athlete", "opponent")

LOOK_ALIKES = "names that look alike count as two people (if they are one, spell them one way)"

_plain = lru_cache(maxsize=2**14)(plain)


class Names:
    """The athletes of some events who are known by name alone. Their ids must not change."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._uses: defaultdict[tuple[str, str], dict[str, list[Event]]] = defaultdict(dict)
        for event in events:
            self.add(event)

    def add(self, event: Event) -> None:
        for name in _without_ids(event):
            self._uses[event.unit, _plain(name)].setdefault(name, []).append(event)

    def look_alikes(self, others: "Names", counts: Callable[[Event], bool] = bool) -> Iterator[str]:
        """Each name here with one there that has another id, in an event that `counts`."""
        for key, names in self._uses.items():
            for name, (other, events) in product(names, others._uses.get(key, {}).items()):
                if id_from_name(name) != id_from_name(other) and any(map(counts, events)):
                    yield " and ".join(map(quoted, sorted([name, other])))


def _without_ids(event: Event) -> list[str]:
    people: list[tuple[str | None, str | None]] = []
    if event.type == "round_result":
        one = cast(RoundResult, event)
        people = [(one.home_fighter, one.home_fighter_id), (one.away_fighter, one.away_fighter_id)]
    elif event.type in ("bout_completed", "bout_scheduled"):
        bout = cast(BoutCompleted | BoutScheduled, event)
        people = [(bout.red.name, bout.red.id), (bout.blue.name, bout.blue.id)]
    return [name for name, given in people if name and not given]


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
