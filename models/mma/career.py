"""All that is kept of one fighter between bouts."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

import orjson
from pydantic import TypeAdapter

from roundcast.models.mma.goat.belts import TitleRecord
from roundcast.models.mma.goat.fight_iq import Efficiency
from roundcast.models.mma.goat.tally import MmaTotals
from roundcast.models.mma.ratings.forecast import Profile
from roundcast.models.mma.ratings.rating import Skill
from roundcast.models.mma.views import Source


@dataclass(slots=True)
class MmaCareer:
    name: str
    last_bout: dt.date
    names: tuple[str, ...] = ()
    division: str | None = None
    rating: float | None = None
    """The card's: ours after the latest bout, or the feed's going into it."""
    rating_source: Source | None = None
    fight_iq: float | None = None
    """Going into the latest bout."""
    fight_iq_source: Source | None = None
    tally: MmaTotals = field(default_factory=MmaTotals)
    titles: TitleRecord = field(default_factory=TitleRecord)
    skill: Skill | None = None
    profile: Profile = field(default_factory=Profile)
    efficiency: Efficiency = field(default_factory=Efficiency)


def pack_career(career: MmaCareer) -> bytes:
    """As nested rows. One is kept for each bout, and field names would more than double it."""
    return orjson.dumps(career, default=_as_row, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def unpack_career(packed: bytes) -> MmaCareer:
    return _adapter().validate_python(_named(MmaCareer, orjson.loads(packed)))


def _as_row(part: Any) -> object:
    return _row_maker(part.__class__)(part)


@cache
def _row_maker(kind: type) -> Callable[[Any], object]:
    return attrgetter(*_layout(kind)) if is_dataclass(kind) else tuple


def _named(kind: type, row: list[Any]) -> dict[str, Any]:
    return {
        name: _named(inner, value) if inner else value
        for (name, inner), value in zip(_layout(kind).items(), row, strict=True)
    }


@cache
def _layout(kind: type) -> dict[str, Any]:
    """A dataclass's fields, with the type of each one that is a dataclass too."""
    return {one.name: one.type if is_dataclass(one.type) else None for one in fields(kind)}


@cache
def _adapter() -> TypeAdapter[MmaCareer]:
    return TypeAdapter(MmaCareer)
