"""The views that belong to no aggregate."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from roundcast.models.core.listings import Listing, ViewPath
from roundcast.models.core.topics import Topic

State = Literal["live", "behind", "rebuilding"]
STATUS_FIELDS = {None: "state", Topic.ROUNDS: "seasons", Topic.BOUTS: "pools"}
"""The field of `status` that speaks for each topic, and the one for them all."""
REJECTS_SHOWN = 100


class StatesByTopic(TypedDict):
    state: Annotated[State, Field(description="Only while `live` are all views current")]
    seasons: Annotated[State, Field(description="The same, for matches and seasons alone")]
    pools: Annotated[State, Field(description="The same, for careers and rankings alone")]


class AggregateSetAside(TypedDict):
    path: ViewPath
    cause: Annotated[str, Field(description="The error, and where it was raised")]


class SetAside(TypedDict):
    """Seasons or pools whose views are frozen, because scoring them met a bug."""

    units: Annotated[list[AggregateSetAside], Field(description="Up to 20 of them")]
    others: Annotated[StatesByTopic, Field(description="The states of the views of all others")]


class Status(StatesByTopic):
    """Refreshed every 2 s and expiring soon after. When it is absent, nothing is being scored."""

    at: Annotated[str, Field(description="When it was written: ISO 8601, in UTC")]
    set_aside: NotRequired[SetAside]


class Reject(TypedDict):
    topic: str
    partition: int
    offset: int
    at: Annotated[str, Field(description="When the log took it: ISO 8601, in UTC")]
    cause: str


class Rejects(TypedDict):
    """Records on the topics that are not valid events."""

    count: Annotated[int, Field(description="How many there have ever been")]
    rejects: Annotated[list[Reject], Field(description="The latest 100, newest first")]


REJECTS = Listing("rejects", "rejects", Rejects)
