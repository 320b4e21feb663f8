"""Whether the holds that were just published are in force.

The log's having a hold is not enough: a round on another partition may be scored before it. Once
the hold is the standing fact in the store, every later round is folded with it.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, cast

from pydantic import Field
from typing_extensions import TypedDict

from roundcast.errors import RoundcastError
from roundcast.models.codec import dump_event
from roundcast.models.core.event import Event
from roundcast.models.core.versions import current_versions, supersedes
from roundcast.models.events import MatchHold

WAIT_S = 2
POLL_S = 0.02
WARNINGS_SHOWN = 20

StandingFacts = Callable[[str, Sequence[str]], list[Event]]
"""What stands about these subjects of an aggregate."""


class HoldState(TypedDict):
    season: str
    match_id: str
    in_force: Annotated[bool, Field(description="Every round sent from now on is subject to it.")]


class Holds:
    """The last word on each match's hold among some events. A release is one too."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._sent = current_versions(event for event in events if event.type == "match_hold")
        self._holds = [
            cast(MatchHold, facts["hold"])
            for subjects in self._sent.values()
            for facts in subjects.values()
        ]
        self._stored: dict[tuple[str, str], Event] = {}
        self._fault: RoundcastError | None = None

    @property
    def are_pending(self) -> bool:
        """Whether looking again could tell more."""
        return not self._fault and any(
            not self._is_in_force(hold) and not self._is_outranked(hold) for hold in self._holds
        )

    def look(self, current_facts: StandingFacts) -> None:
        try:
            for aggregate, subjects in self._sent.items():
                for fact in current_facts(aggregate, sorted(subjects)):
                    if fact.type == "match_hold":
                        self._stored[aggregate, fact.subject] = fact
        except RoundcastError as error:
            self._fault = error

    def states(self) -> list[HoldState]:
        return [
            HoldState(season=hold.season, match_id=hold.match_id, in_force=self._is_in_force(hold))
            for hold in self._holds
        ]

    def warnings(self) -> list[str]:
        waiting = [hold for hold in self._holds if not self._is_in_force(hold)]
        warnings = [f"{hold.aggregate}, {hold.subject}: {self._why(hold)}" for hold in waiting]
        if len(warnings) > WARNINGS_SHOWN:
            warnings[WARNINGS_SHOWN:] = [f"and {len(warnings) - WARNINGS_SHOWN} more holds"]
        return warnings

    def _why(self, hold: MatchHold) -> str:
        what = "release" if hold.through_round is None else "hold"
        if self._is_outranked(hold):
            return f"the {what} is not in force, and will not be: send it with a higher revision"
        risk = "" if hold.through_round is None else ", so a round sent now may go on air"
        if self._fault:
            return f"the {what} is not known to be in force{risk} ({self._fault})"
        return f"the {what} is not in force yet{risk}"

    def _is_in_force(self, hold: Event) -> bool:
        stored = self._stored.get((hold.aggregate, hold.subject))
        return stored is not None and dump_event(stored) == dump_event(hold)

    def _is_outranked(self, hold: Event) -> bool:
        stored = self._stored.get((hold.aggregate, hold.subject))
        return stored is not None and not supersedes(hold, stored)
