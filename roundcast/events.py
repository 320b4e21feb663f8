"""`roundcast.Event`: any one of the event classes that are public."""

from roundcast.models.events import (
    AnyCardEvent,
    AnyChannelEvent,
    AnyMatchEvent,
    BoutCompleted,
    BoutVoided,
    BrandSet,
    PersonMerged,
)

Event = (
    AnyMatchEvent
    | AnyCardEvent
    | BoutCompleted
    | BoutVoided
    | AnyChannelEvent
    | BrandSet
    | PersonMerged
)
