"""What is told of a doubt."""

from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from roundcast.models.core.fields import about
from roundcast.models.core.listings import ViewPath

Kind = Literal["similar_names", "namesakes", "repeated_bout", "reports_disagree"]


class DoubtedPerson(TypedDict):
    id: str
    name: str
    path: ViewPath


class DoubtedBout(TypedDict):
    """A report of a bout, or a round of a match."""

    bout_id: Annotated[str, about("The id of the bout, or of the match.")]
    card: Annotated[str | None, about("The card that it was scored on. Null for a feed's report.")]
    date: str | None
    text: Annotated[str, about("Who met, and how it ended.")]
    path: Annotated[str | None, about("Of the card's bout or the match, where it can be edited.")]


class Way(TypedDict):
    """One way to settle a doubt."""

    label: str
    events: Annotated[list[dict[str, Any]], about("What to publish.")]


class Doubt(TypedDict):
    kind: Kind
    text: Annotated[str, about("The question, for a person.")]
    people: list[DoubtedPerson]
    bouts: list[DoubtedBout]
    ways: list[Way]


class Merge(TypedDict):
    id: str
    into: str | None
    revision: int


class Doubts(TypedDict):
    """What could not be decided about who is who, and which bout is which."""

    doubts: list[Doubt]
    merges: Annotated[list[Merge], about("The standing `person_merged` of each id.")]
