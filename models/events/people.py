"""What an official says about who is who."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import model_validator

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.fields import Name
from roundcast.models.events.bouts import Sport

PEOPLE = " people"
"""The subject of a season's or a pool's merges. No match's or bout's id starts with a space."""


class PersonMerged(Event):
    """Two people of a season, or of a pool, are one. It covers later results too."""

    type: Literal["person_merged"] = "person_merged"
    season: Name | None = None
    sport: Sport | None = None
    pool: Name | None = None
    id: Name
    """The id that is given up."""
    into: Name | None
    """The id that stays. Null undoes a merge."""

    @property
    def aggregate(self) -> str:
        if self.sport and self.pool:
            return paths.join(self.sport, self.pool)
        return paths.join("seasons", self.season or "")

    @property
    def subject(self) -> str:
        return PEOPLE

    @property
    def fact(self) -> str:
        return f"merge of {paths.encode(self.id)}"

    @model_validator(mode="after")
    def _two_people_in_one_place(self) -> Self:
        if not bool(self.sport) == bool(self.pool) != bool(self.season):
            raise ValueError("give a season, or else a sport and a pool")
        if self.id == self.into:
            raise ValueError("id and into are the same; to undo a merge, give an into of null")
        return self


def merges_in(facts: Iterable[Event]) -> dict[str, str | None]:
    return dict(sorted((fact.id, fact.into) for fact in facts if isinstance(fact, PersonMerged)))
