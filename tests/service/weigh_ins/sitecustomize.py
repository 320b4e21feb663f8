"""A kind of aggregate that only the tests have. Any process with this folder on its path has it."""

from typing import Literal

from typing_extensions import TypedDict

from roundcast.models.core import paths
from roundcast.models.core.aggregate import state_store
from roundcast.models.core.event import Event
from roundcast.models.core.fields import Count, Name
from roundcast.models.core.listings import Listing
from roundcast.models.core.topics import Topic
from roundcast.models.projections import Projection, register

WEIGHTS = state_store("weights", int)


class WeighedIn(Event):
    type: Literal["weighed_in"] = "weighed_in"
    gym: Name
    athlete: Name
    pounds: Count

    @property
    def aggregate(self):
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
    def update(self, aggregate, changed):
        for athlete, (weighed,) in aggregate.facts(changed):
            aggregate.put(WEIGHTS, athlete, weighed.pounds)
            aggregate.show(
                f"{aggregate.path}/athletes/{paths.encode(athlete)}", {"pounds": weighed.pounds}
            )
        aggregate.defer("heaviest")

    def follow_up(self, aggregate, task):
        aggregate.show(
            f"{aggregate.path}/heaviest", {"pounds": max(aggregate.everything(WEIGHTS).values())}
        )
        aggregate.enlist("gyms", aggregate.path, {"path": aggregate.path})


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
