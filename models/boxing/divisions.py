"""The weight limit of each division, under the names that the sanctioning bodies give it."""

import re
from functools import lru_cache

from roundcast.models.careers import division_key

_NAMES_BY_LIMIT_LB = {
    102: ("atom", "light minimum", "junior mini fly"),
    105: ("minimum", "straw", "mini fly"),
    108: ("light fly", "junior fly"),
    112: ("fly",),
    115: ("super fly", "junior bantam"),
    118: ("bantam",),
    122: ("super bantam", "junior feather"),
    126: ("feather",),
    130: ("super feather", "junior light"),
    135: ("light",),
    140: ("super light", "junior welter", "light welter"),
    147: ("welter",),
    154: ("super welter", "junior middle", "light middle"),
    160: ("middle",),
    168: ("super middle",),
    175: ("light heavy",),
    200: ("cruiser", "junior heavy"),
    224: ("bridger", "super cruiser"),
}
_LIMITS_LB = {
    division_key(spelling): float(limit)
    for limit, names in _NAMES_BY_LIMIT_LB.items()
    for name in names
    for spelling in (name, f"{name}weight")
}
_SEX = re.compile(r"^(wo)?mens-")
_JUNIOR = re.compile(r"^jn?r\.?")


@lru_cache(maxsize=2**10)
def division_limit_lb(division: str | None) -> float | None:
    """None for heavyweight, which has no limit, and for a name that we do not know."""
    name = _SEX.sub("", division_key(division) or "")
    return _LIMITS_LB.get(division_key(_JUNIOR.sub("junior", name)))
