"""A season's fold, with the activity of its latest matches."""

from collections.abc import Mapping, Sequence

from roundcast.models.core import paths
from roundcast.models.core.activity import (
    Activity,
    Times,
    activity_of,
    recency,
    recency_of,
    show_activity,
)
from roundcast.models.core.appends import Append
from roundcast.models.core.unit import Divisible, Unit
from roundcast.models.matches import SUMMARIES, SeasonFold, read_card
from roundcast.wp_tables.library import Library

MATCHES_KEPT = 6
TASK = "activity"
BY_RECENCY = "recency"
"""An index of matches, latest first. Until a match is looked at, its score may flatter it."""


class TimedSeasonFold(Divisible):
    most_at_once = 100
    most_at_once_live = 20
    subjects_a_step = 5

    def __init__(self, tables: Library) -> None:
        self._tables = tables
        self._season = SeasonFold(tables)

    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        self._season.update(unit, changed)
        # A first round may take the air, so it does not wait with the leaderboards.
        if len(changed) == 1 and _has_yet_to_begin(unit, changed[0]):
            self.follow_up(unit, f"match:{changed[0]}")
            self._show_latest(unit)

    def preview(self, unit: Unit, changed: Sequence[str]) -> None:
        self._season.show_matches(unit, changed)

    def follow_up(self, unit: Unit, task: str) -> None:
        if task == TASK:
            self._show_latest(unit)
            return
        self._season.follow_up(unit, task)
        if task.startswith("match:"):
            _index(unit, task.removeprefix("match:"))

    def _show_latest(self, unit: Unit) -> None:
        """Only the matches that reach the top of the index have their moves worked out."""
        seen: dict[str, Activity | None] = {}
        while True:
            # Twice as many each time, so that a season of corrections takes few turns.
            top = [match_id for match_id, _ in unit.lowest(BY_RECENCY, MATCHES_KEPT + len(seen))]
            if seen.keys() >= set(latest := top[:MATCHES_KEPT]):
                break
            for match_id in set(top) - seen.keys():
                activity = seen[match_id] = self._activity(unit, match_id)
                unit.place(BY_RECENCY, match_id, -recency_of(activity) if activity else None)
        show_activity(unit, [activity for one in sorted(latest) if (activity := seen[one])])

    def _activity(self, unit: Unit, match_id: str) -> Activity | None:
        match, appends = unit.get(SUMMARIES, match_id), unit.appends(match_id)
        if not (match and appends and match["rounds"]) or match["status"] == "cancelled":
            return None
        by_fact = appends.by_fact()
        facts = [f"round {number}" for number in range(1, match["rounds"] + 1)]
        entered = {
            fact: times for fact in (*facts, "status") if (times := Times.of(by_fact.get(fact, ())))
        }
        if holds := by_fact.get("hold"):
            entered = self._as_aired(unit, match_id, entered, holds)
        ending = entered.pop("status", None)
        rounds = [times.entered for times in entered.values()]
        if len(rounds) == len(facts) and not (ending and ending.entered < max(rounds)):
            ending = Times(max(rounds), withdrawn=max(rounds))
        is_over = match["status"] in ("final", "official", "abandoned")
        if not (rounds or is_over):
            return None
        path = f"{unit.path}/matches/{paths.encode(match_id)}"
        return activity_of(path, match["date"], rounds, ending, is_over)

    def _as_aired(
        self, unit: Unit, match_id: str, entered: Mapping[str, Times], holds: Sequence[Append]
    ) -> dict[str, Times]:
        """What is held has not happened. The last entry under a hold happens at its release."""
        ((_, facts),) = unit.facts([match_id])
        card = read_card(facts, self._tables)
        if card.hold_through_round is not None:
            shown = {result.fact for result in card.fought}
            shown |= {"status"} if card.status in ("official", "abandoned") else set()
            return {f: one for f, one in entered.items() if f in shown or one.entered < holds[0].ms}
        last = max((one.entered for one in entered.values()), default=0)
        before = [hold for hold in holds if hold.ms <= last]
        if not before or before[-1].withdraws:
            return dict(entered)
        release = next((hold.ms for hold in holds if hold.withdraws and hold.ms > last), last)
        return {
            fact: one._replace(entered=release) if one.entered == last else one
            for fact, one in entered.items()
        }


def _has_yet_to_begin(unit: Unit, match_id: str) -> bool:
    match = unit.get(SUMMARIES, match_id)
    return match is not None and match["status"] == "scheduled"


def _index(unit: Unit, match_id: str) -> None:
    if appends := unit.appends(match_id):
        match = unit.get(SUMMARIES, match_id)
        at_most = recency(match and match["date"], appends.earliest_ms, appends.latest_ms)
        unit.place(BY_RECENCY, match_id, -at_most)
        unit.defer(TASK)
