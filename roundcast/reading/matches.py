"""What both layouts of rounds share: rows gathered into matches, and matches into events."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from roundcast.models.events import MAX_ROUND_NUMBER, MAX_SCHEDULED_ROUNDS, RoundResult
from roundcast.reading.entries import Blame, Entry, Readers, Scoresheet
from roundcast.reading.findings import quoted
from roundcast.reading.grid import Grid
from roundcast.reading.spellings import spell_one_way
from roundcast.reading.values import choice, event_type, read_id, read_text, whole_between

ENDS_AT_LAST_ROUND = "last"
SCHEDULE_COLUMNS = ("date", "home", "away", "rounds", "stage", "table")
ROUND_COLUMNS = ("method", "weight_class", "phase", "revision")

_AWARD = re.compile(r"admin\.?|administrative|awarded", re.IGNORECASE)
_ROUND_LABEL = re.compile(r"(?:round|rnd|rd|r|#)\.? ?(?=\d)", re.IGNORECASE)
_round_number = whole_between(1, MAX_ROUND_NUMBER)
_length = whole_between(1, MAX_SCHEDULED_ROUNDS)
_points = whole_between(0, 99)

READERS: Readers = {
    **dict.fromkeys(
        ("season", "match_id", "fighter_id", "home_fighter_id", "away_fighter_id"), read_id
    ),
    **dict.fromkeys(("points", "home_points", "away_points"), _points),
    "round": lambda text: _round_number(_ROUND_LABEL.sub("", text, count=1)),
    "rounds": lambda text: text.lower() if text.lower() == ENDS_AT_LAST_ROUND else _length(text),
    "revision": whole_between(1, 2**53),
    "method": lambda text: "award" if _AWARD.fullmatch(text) else read_text(text),
    "stage": choice(
        regular=("regular season",),
        playoffs=("playoff", "postseason", "final", "finals", "semifinal", "quarterfinal"),
    ),
    "side": choice(home=("h", "yes", "y", "true", "1"), away=("a", "no", "n", "false", "0")),
    "type": event_type("round_result", "match_scheduled"),
}


@dataclass
class Match:
    """One match's rows, and what has been made of them so far."""

    season: str
    match_id: str
    entries: list[Entry] = field(default_factory=list)
    schedule: dict[str, Any] = field(default_factory=dict)
    results: list[tuple[RoundResult, Entry]] = field(default_factory=list)
    last_unscored: int = 0
    """The highest round that has a row but no points yet."""

    def __str__(self) -> str:
        return f"match {quoted(self.match_id)}"

    @property
    def identity(self) -> dict[str, str]:
        return {"season": self.season, "match_id": self.match_id}


def gather_matches(sheet: Scoresheet, grids: Iterable[Grid]) -> list[Match]:
    entries = [entry for grid in grids for entry in sheet.entries(grid, READERS)]
    spell_one_way(sheet, entries)
    matches: dict[tuple[str, str], Match] = {}
    for entry in entries:
        if sheet.require(entry, "season", "match_id"):
            key = entry.values["season"], entry.values["match_id"]
            if key not in matches:
                matches[key] = Match(*key)
            matches[key].entries.append(entry)
    for match in matches.values():
        match.schedule = sheet.agreed(match.entries, SCHEDULE_COLUMNS)
    return list(matches.values())


def add_result(sheet: Scoresheet, match: Match, fields: dict[str, Any], blame: Blame) -> None:
    event = sheet.event({"type": "round_result", **match.identity, **fields}, blame)
    if isinstance(event, RoundResult):
        match.results.append((event, blame("round")[0]))


def add_unscored(sheet: Scoresheet, match: Match, entry: Entry) -> None:
    match.last_unscored = max(match.last_unscored, entry.values["round"])
    sheet.note("rounds with no points are still to be fought", entry)
