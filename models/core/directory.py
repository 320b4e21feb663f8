"""Whoever can be found by name in a unit. A fold calls `enter` whenever it writes their view.

A sorted index has a member for each word of each name. Its score is the word's first letters,
read as a number, so the words that start alike are one range. The lowest digits of the score hold
the entry's place by prominence, so a range can be ranked before any entry is read.

Two more kinds of member, scored by a checksum, serve names whose every word is common: the whole
name, and each pair of its initials.
"""

import zlib
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple, Protocol

import orjson

from roundcast.models.core.names import plain, words_of
from roundcast.models.core.unit import Shelf, T, Unit, View

RESULTS = 20
MOST_CANDIDATES = 2000
"""For one word. Reading more would hold the store for long enough to delay a live round."""
SUGGESTIONS = 3
LEAST_LIKENESS = 0.8
TRUSTED_LETTERS = 3
"""A misspelt name is looked for among those that share this much of the start of a word."""

# A score holds whole numbers up to 2**53 exactly. These come to 2**15 * 32**5 * 2**12, or 2**52.
_INITIALS, _BASE, _LETTERS, _PLACES = 2**15, 32, 6, 2**12
_PAIRED_WORDS = 6
_INDEXES = 32
"""The store in memory reads a whole index to find a range, so the initials share out several."""


class Readable(Protocol):
    """As much of a `Unit` as a search needs, so that many units can be read as one."""

    def get(self, shelf: Shelf[T], key: str) -> T | None: ...

    def preload(self, shelf: Shelf[Any], keys: Iterable[str]) -> None: ...

    def lowest(
        self, index: str, count: int, low: float, high: float
    ) -> list[tuple[str, float]]: ...


class Entry(NamedTuple):
    names: Sequence[str]
    """All that they have gone by."""
    prominence: int
    """Among equal matches the highest comes first, such as whoever has had the most bouts."""
    row: View
    """What a search gives: `name`, `path` and whatever tells namesakes apart."""


class Hit(NamedTuple):
    """The best sorts first, also among those of several units."""

    rank: tuple[int, int, str]
    row: View


class _Candidate(NamedTuple):
    name: str
    words: list[str]
    path: str
    place: int
    """The lowest is the most prominent."""


_ENTRIES = Shelf[Entry](
    "directory", lambda entry: orjson.dumps([*entry]), lambda raw: Entry(*orjson.loads(raw))
)


def preload(unit: Readable, paths: Iterable[str]) -> None:
    """Fetch at once what `enter` and `entry_at` will read."""
    unit.preload(_ENTRIES, paths)


def entry_at(unit: Readable, path: str) -> Entry | None:
    return unit.get(_ENTRIES, path)


def enter(unit: Unit, path: str, entry: Entry | None) -> None:
    """Add, change or remove the entry for the view at a path."""
    before = entry_at(unit, path)
    if before == entry:
        return
    unit.put(_ENTRIES, path, entry)
    old, new = _members(path, before), _members(path, entry)
    for index, member in old.keys() - new.keys():
        unit.place(index, member, None)
    for (index, member), score in new.items():
        if old.get((index, member)) != score:
            unit.place(index, member, score)


def named(unit: Readable, name: str) -> list[View]:
    """The rows of all who have gone by this whole name."""
    return _rows(unit, sorted({one.path for one in _namesakes(unit, plain(name))}))


def search(unit: Readable, text: str) -> list[Hit]:
    """The best of those in whose name each word typed starts a word."""
    name = plain(text)
    typed = sorted(name.split(), key=len, reverse=True)
    ranks: dict[str, tuple[int, int, str]] = {}
    for one in [*_namesakes(unit, name), *_starting_with_all(unit, typed)]:
        if _fits(typed, one.words):
            closeness = (one.name == name) + sum(word in one.words for word in typed)
            rank = -closeness, one.place, one.path
            ranks[one.path] = min(rank, ranks.get(one.path, rank))
    best = sorted(ranks, key=ranks.__getitem__)[:RESULTS]
    return [Hit(ranks[path], row) for path, row in zip(best, _rows(unit, best), strict=True)]


def closest(unit: Readable, text: str) -> list[View]:
    """Whom a name that is nobody's may have meant: it is part of theirs, or misspelt."""
    if hits := search(unit, text):
        return [hit.row for hit in hits[:SUGGESTIONS]]
    name = plain(text)
    words = name.split()
    starts = dict.fromkeys(word[:TRUSTED_LETTERS] for word in words[:1] + words[-1:])
    paths = {one.name: one.path for start in starts for one in _starting_with(unit, start)}
    alike = get_close_matches(name, paths, SUGGESTIONS, LEAST_LIKENESS)
    return _rows(unit, list(dict.fromkeys(paths[one] for one in alike)))


def _members(path: str, entry: Entry | None) -> dict[tuple[str, str], int]:
    """Each index and member, with its score."""
    if entry is None:
        return {}
    members = {}
    place = max(0, _PLACES - 1 - entry.prominence)
    for written in entry.names:
        name, words = plain(written), words_of(written)
        pairs = sorted(set(map(_initials, combinations(words[:_PAIRED_WORDS], 2))))
        terms = [*map(_word_term, words), _phrase_term(name), *map(_phrase_term, pairs)]
        about = f"{name}\t{' '.join(words)}\t{path}"
        for number, (index, code) in enumerate(terms):
            members[index, f"{number}\t{about}"] = code * _PLACES + place
    return members


@lru_cache(maxsize=2**14)
def _word_term(word: str) -> tuple[str, int]:
    return _index_of(word), _word_code(word)


def _phrase_term(phrase: str) -> tuple[str, int]:
    return _index_of(phrase), _phrase_code(phrase)


def _index_of(term: str) -> str:
    return f"names {ord(term[:1] or ' ') % _INDEXES}"


def _word_code(word: str) -> int:
    """Past the initial some letters share a digit, so what a range gives is still to be checked."""
    code = ord(word[0]) % _INITIALS
    for letter in word[1:_LETTERS]:
        code = code * _BASE + 1 + ord(letter) % (_BASE - 1)
    return code * _codes_starting_with(word)


def _codes_starting_with(word: str) -> int:
    count: int = _BASE ** max(0, _LETTERS - len(word))
    return count


def _phrase_code(phrase: str) -> int:
    """Below every word's."""
    return -1 - zlib.crc32(phrase.encode(errors="replace"))


def _initials(words: Iterable[str]) -> str:
    return ".".join(sorted([word[0] for word in words]))


def _namesakes(unit: Readable, name: str) -> list[_Candidate]:
    return [one for one in _with_phrase(unit, name) if name and one.name == name]


def _with_phrase(unit: Readable, phrase: str) -> list[_Candidate]:
    return _candidates(unit, *_phrase_term(phrase), 1)


def _starting_with(unit: Readable, word: str) -> list[_Candidate]:
    return _candidates(unit, *_word_term(word), _codes_starting_with(word))


def _starting_with_all(unit: Readable, typed: Sequence[str]) -> list[_Candidate]:
    """The longest word's candidates are enough, unless there were too many to read them all."""
    candidates = _starting_with(unit, typed[0]) if typed else []
    if len(candidates) >= MOST_CANDIDATES and len(typed) > 1:
        candidates += _with_phrase(unit, _initials(typed[:2]))
    return candidates


def _candidates(unit: Readable, index: str, first_code: int, codes: int) -> list[_Candidate]:
    low, high = first_code * _PLACES, (first_code + codes) * _PLACES - 1
    candidates = []
    for member, score in unit.lowest(index, MOST_CANDIDATES, low, high):
        _, name, words, path = member.split("\t")
        candidates.append(_Candidate(name, words.split(), path, int(score) % _PLACES))
    return candidates


def _fits(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Each word typed, longest first, takes a word of its own: `jon jones` is not Paul Jones."""
    free = list(words)
    for start in typed:
        word = next((word for word in free if word.startswith(start)), None)
        if word is None:
            return False
        free.remove(word)
    return True


def _rows(unit: Readable, paths: Sequence[str]) -> list[View]:
    preload(unit, paths)
    return [entry.row for path in paths if (entry := entry_at(unit, path))]
