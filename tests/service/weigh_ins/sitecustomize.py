"""A kind of unit that only the tests have. With this folder on its path, any process has it too."""

from typing import Literal

from typing_extensions import TypedDict

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.fields import Count, Name
from roundcast.models.core.listings import Listing
from roundcast.models.core.topics import Topic
from roundcast.models.core.unit import shelf
from roundcast.models.projections import Projection, register

WEIGHTS = shelf("weights", int)


class WeighedIn(Event):
    type: Literal["weighed_in"] = "weighed_in"
    gym: Name
    athlete: Name
    pounds: Count

    @property
    def unit(self):
        return paths.join("gyms", self.gym)

    @property
    def subject(self):
        return self.athlete

    @property
    def fact(self):
        return "weight"


class Weight(TypedDict):
    pounds: int


class Gyms(TypedDict):
    count: int
    gyms: list[dict[str, str]]


class GymFold:
    def update(self, unit, changed):
        for athlete, (weighed,) in unit.facts(changed):
            unit.put(WEIGHTS, athlete, weighed.pounds)
            unit.show(f"{unit.path}/athletes/{paths.encode(athlete)}", {"pounds": weighed.pounds})
        unit.defer("heaviest")

    def follow_up(self, unit, task):
        unit.show(f"{unit.path}/heaviest", {"pounds": max(unit.everything(WEIGHTS).values())})
        unit.enlist("gyms", unit.path, {"path": unit.path})


register(
    Projection(
        subject_form="gyms/{gym}/athletes/{athlete}",
        topic=Topic.ROUNDS,
        events=(WeighedIn,),
        fold=lambda _rules: GymFold(),
        views={"gyms/{gym}/heaviest": Weight, "gyms/{gym}/athletes/{athlete}": Weight},
        listings=(Listing("gyms", "gyms", Gyms),),
    )
)
