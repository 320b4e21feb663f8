"""Finds the view that a person meant, or says what there is instead."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from operator import itemgetter
from typing import TYPE_CHECKING

from roundcast.analysis.bout_words import pairing
from roundcast.analysis.source import Source, View
from roundcast.errors import NotFound, Unavailable
from roundcast.models.core import paths
from roundcast.models.core.names import plain
from roundcast.safe_text import terminal_safe

if TYPE_CHECKING:
    from roundcast.models.core.event import Event

CHOICES_SHOWN = 20
SUGGESTIONS = 5
LEAST_LIKENESS = 0.7

_VERSUS = re.compile(r"\b(vs|versus)\b")
_NAME_AND_ID = itemgetter("name", "id")


def find(source: Source, typed: str) -> tuple[str, View]:
    """A view and its path. A name may stand for an id, and a division be spelled any way."""
    path = paths.normalise(typed)
    view = source.view(path)
    if view is None:
        path = _meant(source, paths.split(path))
        view = source.view(path)
    if view is None:
        raise not_found(f"there is no view {path}")
    return path, view


def path_to_follow(source: Source, typed: str) -> str:
    """As `find`, but a view that is still to come is waited for, if its path has a view's form."""
    try:
        return find(source, typed)[0]
    except (NotFound, Unavailable):
        path = paths.normalise(typed)
        if paths.pattern(*_forms()).fullmatch(path):
            return path
        raise


def not_found(*lines: str) -> NotFound:
    return NotFound("\n".join(map(terminal_safe, lines)))


def choices(names: Sequence[str]) -> str:
    hidden = len(names) - CHOICES_SHOWN
    shown = ", ".join(names[:CHOICES_SHOWN]) or "none"
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown


def require_unit(source: Source, kind: str, name: str) -> str:
    """The path of a unit that exists."""
    from roundcast.models.projections import first_view, projection_of

    unit, projection = paths.join(kind, name), projection_of(kind)
    if source.view(first_view(unit)) is None:
        path, field, *_ = projection.listings[-1]
        known = [entry["path"] for entry in _rows(source, path, field)]
        raise not_found(f"there is nothing in {unit}; the {path} are: {choices(known)}")
    return unit


def division_among(typed: str, keys: Sequence[str], unit: str) -> str:
    """The key of a division: `Light Heavy` finds `light-heavyweight`."""
    from roundcast.models.careers import division_key

    for spelling in (typed, f"{typed}weight", re.sub(r"(?i)\s*weight$", "", typed)):
        if (key := division_key(spelling)) and key in keys:
            return key
    raise not_found(f"{unit} ranks nobody in {typed!r}; its divisions are: {choices(keys)}")


def card_in(events: Iterable["Event"], typed: str) -> str:
    """The path of the card that was meant, without scoring any."""
    from roundcast.models.events import BoutScheduled, CardEvent

    dates: dict[str, str | None] = {}
    for event in events:
        if isinstance(event, CardEvent):
            day = event.date.isoformat() if isinstance(event, BoutScheduled) else None
            dates[event.card] = dates.get(event.card) or day
    return _card_among(dates, typed)


def _card(source: Source, typed: str) -> str:
    if source.view(path := paths.join("cards", typed)):
        return path
    entries = _rows(source, "cards", "cards")
    return _card_among({entry["card"]: entry["date"] for entry in entries}, typed)


def _card_among(names: Mapping[str, str | None], typed: str) -> str:
    """`ufc 229` and `2018-10-06` find `UFC 229: Khabib vs. McGregor`."""
    if typed in names:
        return paths.join("cards", typed)
    found = [name for name in names if _title(name) == _title(typed)] or [
        name
        for name, date in names.items()
        if date == typed or _title(typed) in map(_title, name.split(":"))
    ]
    if len(found) == 1:
        return paths.join("cards", found[0])
    message = f"{len(found)} cards fit {typed!r}; choose one:"
    if not found:
        close = _close(_title(typed), sorted(map(_title, names)))
        found = [name for name in names if _title(name) in close]
        message = f"there is no card {typed!r}; " + (
            "the closest are:" if found else f"the cards are: {choices(list(names))}"
        )
    raise not_found(
        message, *(f"  {names[name] or 'undated':<10}  {name}" for name in found[:CHOICES_SHOWN])
    )


def _title(text: str) -> str:
    """However its colon and its `versus` are written."""
    return _VERSUS.sub("v", plain(text.replace(":", " ")))


def _bout(source: Source, card: str, typed: str) -> str:
    """By its id, or by any words of its two names that fit no other bout of the night."""
    bouts, words = _rows(source, card, "bouts"), set(_title(typed).split())
    found = [bout for bout in bouts if bout["bout_id"] == typed] or [
        bout for bout in bouts if words - {"v"} and words <= set(_title(pairing(bout)).split())
    ]
    if len(found) == 1:
        return str(found[0]["path"])
    name = paths.split(card)[1]
    message = f"{name} has no bout {typed!r}; its bouts are:"
    if found:
        message = f"{len(found)} bouts of {name} fit {typed!r}; choose one by id:"
    listed = (found or bouts)[:CHOICES_SHOWN]
    raise not_found(message, *(f"  {bout['bout_id']}  {pairing(bout)}" for bout in listed))


def _meant(source: Source, parts: list[str]) -> str:
    if parts == ["status"]:
        raise not_found("there is no status: only a running service has one")
    forms = [form for form in _forms() if form.startswith(f"{parts[0]}/")]
    if len(parts) < 2 or not forms:
        roots = (re.sub(r"(?<=\})/.*", "/...", form) for form in _forms())
        starts = ", ".join(dict.fromkeys(map(paths.spell_out, roots)))
        raise not_found(f"there is no view {paths.join(*parts)}; the views are: {starts}")
    kind, name, *rest = parts
    unit = _card(source, name) if kind == "cards" else require_unit(source, kind, name)
    match kind, *rest:
        case ("cards",) | ("cards", "bouts"):
            return unit
        case "cards", "bouts", bout:
            return _bout(source, unit, bout)
        case "seasons", "matches", match_id:
            known = [row["match_id"] for row in _rows(source, f"{unit}/matches", "matches")]
            known.sort(key=lambda text: (len(text), text))
            raise not_found(f"{unit} has no match {match_id!r}; its matches are: {choices(known)}")
        case "seasons", "fighters", who:
            rows = _rows(source, f"{unit}/fighters", "fighters")
            return _person(source, f"{unit}/fighters", who, map(_NAME_AND_ID, rows))
        case "boxing" | "mma", "athletes", who:
            return _athlete(source, unit, who)
        case "mma", "athletes", who, "history":
            return _athlete(source, unit, who) + "/history"
        case "boxing" | "mma", "ranking", division:
            keys = [link["key"] for link in _rows(source, f"{unit}/ranking", "divisions")]
            return f"{unit}/ranking/{paths.encode(division_among(division, keys, unit))}"
    views = [f"  {paths.spell_out(_within(unit, form))}" for form in forms]
    raise not_found(f"there is no view {paths.join(*parts)}; there are:", *views)


def _forms() -> list[str]:
    """Every view's path, with ids in braces. Only a miss waits for the models to load."""
    from roundcast.models.projections import view_shapes

    return list(view_shapes())


def _within(unit: str, form: str) -> str:
    return "/".join([unit, *form.split("/")[2:]])


def _rows(source: Source, path: str, field: str) -> list[View]:
    view = source.view(path)
    return view[field] if view else []


def _athlete(source: Source, pool: str, typed: str) -> str:
    """By any name that they have fought under."""
    bouts = source.bouts(pool)
    if bouts is None:
        return _ranked_athlete(source, pool, typed)
    corners = (corner for bout in bouts for corner in (bout.red, bout.blue))
    return _person(source, f"{pool}/athletes", typed, ((c.name, c.athlete_id) for c in corners))


def _ranked_athlete(source: Source, pool: str, typed: str) -> str:
    """With only views to go by: an id made from the name, or else a name in some ranking."""
    from roundcast.models.core.fields import id_from_name

    path = f"{pool}/athletes/{paths.encode(id_from_name(typed))}"
    if source.view(path):
        return path
    divisions = [link["path"] for link in _rows(source, f"{pool}/ranking", "divisions")]
    rows = (row for at in (f"{pool}/ranking", *divisions) for row in _rows(source, at, "athletes"))
    try:
        return _person(source, f"{pool}/athletes", typed, map(_NAME_AND_ID, rows))
    except NotFound as error:
        raise NotFound(f"{error}\nOnly the rankings can be searched by name over --url.") from None


def _person(source: Source, folder: str, typed: str, people: Iterable[tuple[str, str]]) -> str:
    """Only a whole name finds a person. A guess could put the wrong one's figures on air."""
    paths_by_name: defaultdict[str, set[str]] = defaultdict(set)
    for name, person_id in set(people):
        paths_by_name[plain(name)].add(f"{folder}/{paths.encode(person_id)}")
    found = sorted(paths_by_name.get(plain(typed), ()))
    if len(found) == 1:
        return found[0]
    if found:
        message = f"{len(found)} people are named {typed!r}; choose one by id:"
    else:
        close = _close(plain(typed), sorted(paths_by_name))
        found = [path for name in close for path in sorted(paths_by_name[name])]
        message = f"{folder} has nobody named {typed!r}" + ("; the closest are:" if found else "")
    cards = [(path, card) for path in found[:CHOICES_SHOWN] if (card := source.view(path))]
    raise not_found(message, *(f"  {path}  {_told_apart(card)}" for path, card in cards))


def _told_apart(card: View) -> str:
    return ", ".join(card[key] for key in ("name", "team", "division") if card.get(key))


def _close(typed: str, names: list[str]) -> list[str]:
    """The names that hold every word typed, else the alike, else those with a word alike."""
    words = typed.split()
    if holding := [name for name in names if words and set(words) <= set(name.split())]:
        return holding[:CHOICES_SHOWN]
    if alike := get_close_matches(typed, names, SUGGESTIONS, LEAST_LIKENESS):
        return alike
    known = {word for name in names for word in name.split()}
    near = get_close_matches(typed, known, SUGGESTIONS, LEAST_LIKENESS)
    return [name for word in near for name in names if word in name.split()][:SUGGESTIONS]
