"""Names as people type them: in any case, and without accents or punctuation."""

import re
import unicodedata

# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    {**dict(zip("łøđðħı", "loddhi", strict=True)), "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile("['‘’ʻʼ`´]")
_JOINTS = re.compile(f"{_APOSTROPHES.pattern}|[.]")
_GAPS = re.compile(r"[\s\-‐–—_.,()/\"“”]+")


def plain(name: str) -> str:
    """`Seán O'Malley` is `sean omalley`."""
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", name)).casefold()
    return _GAPS.sub(" ", _ACCENTS.sub("", letters).translate(_PLAIN_LETTERS)).strip()


def words_of(name: str) -> list[str]:
    """Each word that a name may be looked up by: `T.J. O'Neil` has `tj` and `neil` too."""
    words = plain(name).split()
    if not _JOINTS.search(name):
        return words
    others = plain(f"{_JOINTS.sub('', name)} {_JOINTS.sub(' ', name)}").split()
    return words + [word for word in dict.fromkeys(others) if word not in words]
