"""How ufcstats.com words a bout. Both of its data sets are read through this, so they agree."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from roundcast.models.core.fields import MAX_NAME_LENGTH
from roundcast.reading.findings import quoted
from roundcast.reading.values import is_blank, read_number

CM_AN_INCH = 2.54

# "Light Heavyweight" must be tried before the "Heavyweight" inside it.
LIMITS_LB = {
    "Atomweight": 105,
    "Strawweight": 115,
    "Flyweight": 125,
    "Bantamweight": 135,
    "Featherweight": 145,
    "Lightweight": 155,
    "Welterweight": 170,
    "Middleweight": 185,
    "Light Heavyweight": 205,
    "Super Heavyweight": None,
    "Heavyweight": 265,
    "Open Weight": None,
}
_RESULTS: dict[tuple[str, ...], str] = {
    ("w", "l"): "red",
    ("l", "w"): "blue",
    ("d", "d"): "draw",
    ("nc", "nc"): "no_contest",
}
_METHODS = {"ko": "ko", "tko": "ko", "submission": "submission", "decision": "decision", "dq": "dq"}
_DECISIONS = ("unanimous", "majority", "split")
# Only the UFC's own: another promotion's belt would unseat the UFC champion of that division.
_BELT = re.compile(r"ufc (interim )?.*title ?bout")
_NO_BELT = re.compile("tournament|superfight")
_ROUNDS = re.compile(r"(\d{1,2}) rnd|unlimited rnd|no time limit", re.ASCII)
_ROUND_LENGTHS = re.compile(r"\((\d{1,3}(-\d{1,3})*)\)", re.ASCII)
_JUDGES_SCORE = re.compile(r"\d\d ?- ?\d\d")


class TimeFormat(NamedTuple):
    rounds: int
    """Those scheduled, without any overtime."""
    minutes: list[int]
    """Each round's, with the overtime. Empty without a time limit."""

    def seconds_of(self, number: int) -> int | None:
        return 60 * self.minutes[min(number, len(self.minutes)) - 1] if self.minutes else None


def result_of(outcomes: Sequence[str]) -> str | None:
    """From the two corners' letters, such as W and L."""
    return _RESULTS.get(tuple(outcome.strip().casefold() for outcome in outcomes))


def ending(method: str) -> dict[str, Any]:
    """The `method` and `decision` of `Decision - Split` or `TKO - Doctor's Stoppage`."""
    words = re.findall("[a-z]+", method.casefold())
    if is_blank(method) or not words:
        return {}
    decision = next((word for word in words if word in _DECISIONS), None)
    return {"method": _METHODS.get(words[0], "other"), "decision": decision}


def detail_of(method: str, details: str) -> str | None:
    """How it ended, beyond `ending`. The judges' names and scores are no part of that."""
    kind, _, cause = (part.strip() for part in method.partition(" - "))
    if ending(method).get("method") == "decision":
        return None
    if is_blank(details) or _JUDGES_SCORE.search(details):
        details = ""
    heading = kind if ending(method).get("method") == "other" else cause
    # The site writes "Punch to Head", and so "to Corner Stoppage" when there was no blow.
    parts = heading, " ".join(details.split()).removeprefix("to ")
    return ": ".join(filter(None, parts))[:MAX_NAME_LENGTH] or None


def read_time_format(text: str) -> TimeFormat:
    if found := _ROUNDS.match(_plain(text)):
        return TimeFormat(int(found[1] or 1), round_minutes(text))
    raise ValueError(f"must be written as 3 Rnd (5-5-5) or No Time Limit, not {quoted(text)}")


def round_minutes(time_format: str) -> list[int]:
    """From a format such as `1 Rnd + OT (12-3)`."""
    lengths = _ROUND_LENGTHS.search(time_format)
    return [int(length) for length in lengths[1].split("-")] if lengths else []


def title_of(billing: str) -> str:
    """The belt of a bout billed as `UFC Interim Heavyweight Title Bout`."""
    billing = _plain(billing)
    belt = _BELT.fullmatch(billing)
    if not belt or _NO_BELT.search(billing):
        return "none"
    return "interim" if belt[1] else "undisputed"


def division_of(billing: str, weight_class: str = "") -> str | None:
    """The billing comes first: it has the present name of a belt whose class was renamed.

    A catchweight is no division, so its fighters stay ranked where they were.
    """
    for text in _plain(billing), _plain(weight_class):
        for name in LIMITS_LB:
            if name.casefold() in text:
                return f"Women's {name}" if "women" in text else name
    # The early tournaments and Superfights had no weight limit.
    return "Open Weight" if _NO_BELT.search(_plain(billing)) else None


def read_reach(text: str) -> float:
    """Centimetres, from inches written as `72` or `72"`."""
    inches = read_number(text.rstrip('"”″ '), most=120)
    if not 20 <= inches <= 110:
        raise ValueError(f"must be a reach in inches, not {quoted(text)}")
    return round(inches * CM_AN_INCH, 2)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
