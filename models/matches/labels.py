"""What a feed's free text comes to: a team's id, a category's key, the way a round was won."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from roundcast.models.core.fields import id_from_name
from roundcast.models.core.names import plain
from roundcast.models.matches.views import Dimension

ALL = "all"
"""In the path of a leaderboard, so no category may have this key."""

_APOSTROPHES = re.compile("[‘’ʻʼ`´]")
_KNOCKOUT = re.compile(r"\b(t ?)?k ?o\b|\bknock ?out|\bstoppage|\brsc|\brtd\b")
_KNOCKDOWN = re.compile(r"knock ?down|(?<![a-z])x?kds?(?![a-wyz])")


class Category(NamedTuple):
    key: str
    name: str


STAGES = {
    "regular": Category("regular", "Regular season"),
    "playoffs": Category("playoffs", "Playoffs"),
}
_GENDERS = {
    **dict.fromkeys(("f", "w", "female", "woman", "women", "womens"), Category("female", "Female")),
    **dict.fromkeys(("m", "male", "man", "men", "mens"), Category("male", "Male")),
}
_USUAL: dict[Dimension, dict[str, Category]] = {"stage": STAGES, "gender": _GENDERS}


@lru_cache(maxsize=2**12)
def team_id_of(name: str) -> str:
    """`Hell’s Kitchen` is `hell's-kitchen`."""
    return id_from_name(_APOSTROPHES.sub("'", name))


@lru_cache(maxsize=2**12)
def category_of(dimension: Dimension, label: str | None) -> Category | None:
    """`Super  Lightweight` is `super-lightweight`. A blank, `N/A` or `All` is in no category."""
    words = plain(label or "")
    if label is None or words in ("", "n a", ALL):
        return None
    return _USUAL.get(dimension, {}).get(words) or Category(team_id_of(label), label)


@lru_cache(maxsize=1024)
def finish_of(method: str | None) -> Literal["knockout", "knockdown"] | None:
    """`TKO (three knockdowns)` is a knockout."""
    words = plain(method or "")
    if _KNOCKOUT.search(words):
        return "knockout"
    return "knockdown" if _KNOCKDOWN.search(words) else None
