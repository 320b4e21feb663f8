"""From an ended bout to the `bout_completed` that moves both careers."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import cast

from pydantic import ValidationError

from roundcast.models.cards.decision import decision_of
from roundcast.models.cards.facts import BoutFacts, read_bout
from roundcast.models.cards.timeline import rounds_shown
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.forwarding import Forwarding
from roundcast.models.events import (
    MAX_SECONDS,
    BoutCompleted,
    BoutEnded,
    BoutScheduled,
    BoutStats,
    BoutVoided,
    CardEvent,
    Corner,
    RoundFigures,
    Side,
    Sport,
    card_report,
)


def results_of(facts: Iterable[Event], pools: Collection[str]) -> list[Event]:
    """The result for the bout's pool, and a void for any that it is no longer in."""
    known = cast(list[CardEvent], list(facts))
    completed = _completed(read_bout(known))
    events: list[Event] = [completed] if completed else []
    for path in sorted(set(pools) - {event.unit for event in events}):
        sport, pool = paths.split(path)
        card, bout_id = known[0].card, known[0].bout_id
        events.append(
            BoutVoided(sport=cast(Sport, sport), pool=pool, bout_id=bout_id, from_card=card)
        )
    return events


def _pool_named(event: Event) -> str | None:
    if event.type == "bout_scheduled" and (schedule := cast(BoutScheduled, event)).pool:
        return paths.join(schedule.sport, schedule.pool)
    return None


INTO_CAREERS = Forwarding(
    after="ending",
    destination=_pool_named,
    events=results_of,
    subject=lambda card, bout_id: card_report(paths.split(card)[1], bout_id),
)


def _completed(bout: BoutFacts) -> BoutCompleted | None:
    schedule, ending = bout.schedule, bout.ending
    if not (schedule and schedule.pool and ending) or bout.cancellation:
        return None
    return BoutCompleted(
        from_card=schedule.card,
        sport=schedule.sport,
        pool=schedule.pool,
        bout_id=schedule.bout_id,
        date=schedule.date,
        order=schedule.order,
        red=_with_stats(bout, schedule.red, "red"),
        blue=_with_stats(bout, schedule.blue, "blue"),
        result=ending.result,
        method=ending.method,
        decision=decision_of(bout),
        division=schedule.division,
        limit_lb=schedule.limit_lb,
        rounds=bout.ending_round,
        duration_seconds=_duration(bout, ending),
        title=schedule.title,
        ending_revision=ending.revision,
    )


def _duration(bout: BoutFacts, ending: BoutEnded) -> float | None:
    if ending.duration_seconds is not None or bout.ending_round is None:
        return ending.duration_seconds
    in_last_round = ending.time_seconds
    if not in_last_round and ending.method == "decision":
        in_last_round = bout.round_seconds
    if in_last_round is None:
        return None
    return min((bout.ending_round - 1) * bout.round_seconds + in_last_round, MAX_SECONDS)


def _with_stats(bout: BoutFacts, corner: Corner, side: Side) -> Corner:
    """Figures for only some of the rounds would understate the athlete's pace."""
    fought = range(1, rounds_shown(bout) + 1)
    if all(number in bout.stats for number in fought):
        rounds: list[RoundFigures] = [getattr(bout.stats[number], side) for number in fought]
        figures = {name: [getattr(one, name) for one in rounds] for name in BoutStats.model_fields}
        totals = {name: sum(values) for name, values in figures.items() if None not in values}
        with suppress(ValidationError):  # A figure that careers need is unknown.
            return corner.model_copy(update={"stats": BoutStats.model_validate(totals)})
    return corner
