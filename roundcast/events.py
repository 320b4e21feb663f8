"""`roundcast.Event`: any one of the event classes that are public."""

from roundcast.models.events import AnyCardEvent, AnyMatchEvent, BoutCompleted, BoutVoided

Event = AnyMatchEvent | AnyCardEvent | BoutCompleted | BoutVoided
