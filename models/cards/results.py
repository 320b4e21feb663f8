"""From an ended bout to the `bout_completed` that moves both careers."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from operator import attrgetter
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
    Sport,
    card_report,
)

_STATS = tuple(BoutStats.model_fields)
_stats_of = attrgetter(*_STATS)


def results_of(facts: Iterable[Event], pools: Collection[str]) -> list[Event]:
    """The result for the bout's pool, and a void for any that it is no longer in."""
    known = cast(list[CardEvent], list(facts))
    completed = _completed(read_bout(known))
    events: list[Event] = [completed] if completed else []
    for path in sorted(set(pools) - {event.aggregate for event in events}):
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
    fought = range(1, rounds_shown(bout) + 1)
    # Figures for only some of the rounds would understate an athlete's pace.
    stats = [bout.stats[n] for n in fought] if bout.stats.keys() >= set(fought) else []
    return BoutCompleted(
        from_card=schedule.card,
        sport=schedule.sport,
        pool=schedule.pool,
        bout_id=schedule.bout_id,
        date=schedule.date,
        order=schedule.order,
        red=_with_stats(schedule.red, [one.red for one in stats]),
        blue=_with_stats(schedule.blue, [one.blue for one in stats]),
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


def _with_stats(corner: Corner, rounds: Sequence[RoundFigures]) -> Corner:
    if rounds:
        figures = zip(_STATS, zip(*map(_stats_of, rounds), strict=True), strict=True)
        totals = {name: sum(values) for name, values in figures if None not in values}
        with suppress(ValidationError):  # A figure that careers need is unknown.
            return corner.model_copy(update={"stats": BoutStats(**totals)})
    return corner
