"""Which names are one person, within a season or a pool.

An id is a person. A bare name, which came with no id, is the one person who had that name by then.
Nothing here depends on the order in which names are noted.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from roundcast.models.core.names import name_key

When = tuple[int, int, str]
"""A day's ordinal, and then whatever orders the mentions of one day."""

LAST_DAY = 10**7
Id = TypeVar("Id", bound=str | None)

Merges = Mapping[str, str | None]
"""By id, whom that person is merged into. None says that they are nobody else."""


@dataclass(slots=True)
class Name:
    """The first use of each id under one name, however it was spelled."""

    given: dict[str, When] = field(default_factory=dict)
    made: dict[str, When] = field(default_factory=dict)
    """The ids made from its bare spellings."""

    def note(self, person_id: str, is_given: bool, when: When) -> bool:
        """Return whether this is the id's first use."""
        firsts = self.given if is_given else self.made
        if is_first := person_id not in firsts or when < firsts[person_id]:
            firsts[person_id] = when
        return is_first

    def holders(self) -> dict[str, int]:
        """By id, the day from which each person has had this name."""
        # An id that a bare name made still means whomever that name does.
        held = {one: at[0] for one, at in self.given.items() if self.made.get(one, at)[0] >= at[0]}
        if self.made:
            day = self.made[first := self.first_made()][0]
            if day < min(held.values(), default=day + 1):
                held[first] = day
        return held

    def fitting(self, day: int, roots: Mapping[str, str]) -> set[str]:
        """The people whom the bare name may mean on a day."""
        return {roots.get(one, one) for one, since in self.holders().items() if since <= day}

    def person(self, person_id: str, is_given: bool, day: int, roots: Mapping[str, str]) -> str:
        """Whom a mention that has been noted means."""
        if person_id in self.made and len(self.given) + len(self.made) > 1:
            is_holder = person_id in self.holders()
            if not (is_given and is_holder):
                if len(people := self.fitting(day, roots)) == 1:
                    return people.pop()
                # A guess could put a bout on a stranger's record, so it stays under the name.
                person_id = person_id if is_holder else self.first_made()
        return roots.get(person_id, person_id)

    def aliases(self, roots: Mapping[str, str]) -> dict[str, str]:
        """By each id that a bare spelling made, whom it now means."""
        return {one: self.person(one, True, LAST_DAY, roots) for one in self.made}

    def first_made(self) -> str:
        return min(self.made, key=lambda one: (self.made[one], one))


def roots_of(merges: Merges, named: Callable[[str], Name | None]) -> dict[str, str]:
    """By each id that is merged, whom it comes to. `named` looks a name up by its key."""
    into: dict[str, str] = {}

    def root(person_id: str) -> str:
        while person_id in into:
            person_id = into[person_id]
        return person_id

    def meant(person_id: str) -> str:
        """An earlier result, or a corrected spelling, may since have changed the person's id."""
        if (name := named(name_key(person_id))) is None:
            return person_id
        if name.made and person_id not in name.made and person_id not in name.given:
            person_id = name.first_made()
        return name.person(person_id, True, LAST_DAY, {})

    for merged, other in sorted(merges.items()):
        if other is not None and (one := root(meant(merged))) != (survivor := root(meant(other))):
            into[one] = survivor
    return {merged: root(merged) for merged in into}


def aliases_of(names: Iterable[Name], roots: Mapping[str, str]) -> dict[str, str]:
    """The ids that are no longer anybody's own, each with whom it leads to."""
    spelled = {one: person for name in names for one, person in name.aliases(roots).items()}
    return {one: person for one, person in {**spelled, **roots}.items() if one != person}


def two_people(before: tuple[Id, Id], resolved: tuple[Id, Id]) -> tuple[Id, Id]:
    """Nobody fights themself, so opponents who come to one person stay as they were."""
    return before if resolved[0] == resolved[1] else resolved
