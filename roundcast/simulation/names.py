"""Invented names for simulated teams and athletes."""

from collections.abc import Container, Iterator, Sequence
from itertools import count as count_from
from random import Random

TEAMS = (
    "Ashport Anvils",
    "Brindle Bay Herons",
    "Cinder Falls Foxes",
    "Dunmere Wardens",
    "Eastmarch Comets",
    "Fenwick Sound Rays",
    "Greyhaven Lynx",
    "Highmoor Rams",
    "Ironvale Smiths",
    "Juniper Flats Hawks",
    "Kestrel Point Tide",
    "Larkfield Bison",
)

# fmt: off
_GIVEN = (
    "Ada", "Amara", "Andrés", "Björn", "Caleb", "Chloé", "Dara", "Dmitri", "Elena", "Emeka",
    "Farah", "Felix", "Hana", "Idris", "Imani", "Inés", "Jonas", "Kenji", "Leila", "Luca",
    "Malik", "Marta", "Mateo", "Nadia", "Noor", "Omar", "Priya", "Rafael", "Renée", "Sana",
    "Selim", "Tariq", "Tessa", "Tomás", "Uma", "Viktor", "Wen", "Yara", "Yusuf", "Zoë",
)
_WOMENS = (
    "Ada", "Amara", "Chloé", "Dara", "Elena", "Farah", "Hana", "Imani", "Inés", "Leila",
    "Marta", "Nadia", "Noor", "Priya", "Renée", "Sana", "Tessa", "Uma", "Yara", "Zoë",
)
_FAMILY_STARTS = (
    "Ald", "Bram", "Cor", "Dun", "Esk", "Fal", "Gar", "Hal", "Isk", "Jor",
    "Kel", "Lor", "Mav", "Nor", "Ok", "Pel", "Quin", "Ros", "Tal", "Vor",
)
_FAMILY_ENDS = (
    "abe", "adze", "áñez", "anti", "ego", "enko", "eri", "holt",
    "ic", "imoto", "ova", "quist", "stead", "ulu", "wick",
)
# fmt: on


def invent_names(random: Random, count: int) -> list[str]:
    """Different names. Once the 12,000 plain ones run out, they come round again with a number."""
    plain = [
        f"{given} {start}{end}"
        for given in _GIVEN
        for start in _FAMILY_STARTS
        for end in _FAMILY_ENDS
    ]
    names = random.sample(plain, min(count, len(plain)))
    return names + [
        f"{names[index % len(plain)]} {index // len(plain) + 1}"
        for index in range(len(plain), count)
    ]


def mens_names(names: Sequence[str]) -> Iterator[str]:
    """The men's among them, for careers in men's divisions. They come round again with a number."""
    mens = [name for name in names if name.partition(" ")[0] not in _WOMENS]
    yield from mens
    for generation in count_from(2):
        yield from (f"{name} {generation}" for name in mens)


def suited(name: str, is_woman: bool, taken: Container[str]) -> str:
    """The name, or else its family name after a given name of that gender."""
    given, _, family = name.partition(" ")
    if (given in _WOMENS) == is_woman:
        return name
    place = _GIVEN.index(given)
    others = (one for one in _GIVEN[place:] + _GIVEN[:place] if (one in _WOMENS) == is_woman)
    return next(other for one in others if (other := f"{one} {family}") not in taken)
