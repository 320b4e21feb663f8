"""`roundcast.Event`: any one of the event classes that are public."""

from roundcast.models.events import AnyMatchEvent, BoutCompleted, BoutVoided

Event = AnyMatchEvent | BoutCompleted | BoutVoided
