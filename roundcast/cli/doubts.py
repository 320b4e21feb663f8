"""The doubts that some published events raise."""

from collections.abc import Iterable, Mapping, Sequence

import click

from roundcast.models.core.event import Event
from roundcast.models.doubts import Doubt, doubts_in
from roundcast.models.questions import SEARCHED
from roundcast.models.scoring import forwarded, settled
from roundcast.safe_text import terminal_safe

DOUBTS_SHOWN = 20


def explain_doubts(events: Sequence[Event], stands: Sequence[Event]) -> None:
    """`stands` has all the facts of their seasons, cards and pools."""
    doubts = doubts_raised(events, stands)
    for unit, doubt in doubts[:DOUBTS_SHOWN]:
        lines = [f"Doubt in {unit} ({doubt['kind']}): {doubt['text']}"]
        lines += [f"  {bout['date'] or 'undated'}  {bout['text']}" for bout in doubt["bouts"]]
        click.echo("\n".join(map(terminal_safe, lines)), err=True)
    if doubts:
        more = f"And {len(doubts) - DOUBTS_SHOWN:,} more. " * (len(doubts) > DOUBTS_SHOWN)
        click.echo(f"{more}Settle doubts in the console, or with `roundcast merge`.", err=True)


def doubts_raised(events: Sequence[Event], stands: Sequence[Event]) -> list[tuple[str, Doubt]]:
    """Those that would not be there without the matches and bouts of these events."""
    sent = {(event.unit, event.subject) for event in events}
    results = forwarded(event for event in stands if (event.unit, event.subject) in sent)
    sent.update((result.unit, result.subject) for result in results)
    raised = []
    for unit, subjects in sorted(settled(stands, results).items()):
        if unit.startswith(SEARCHED):
            doubts = _doubts(unit, subjects.values())
            others = (own for key, own in subjects.items() if (unit, key) not in sent)
            before = _doubts(unit, others) if doubts else []
            known = {(doubt["kind"], doubt["text"]) for doubt in before}
            raised += [(unit, one) for one in doubts if (one["kind"], one["text"]) not in known]
    return raised


def _doubts(unit: str, subjects: Iterable[Mapping[str, Event]]) -> list[Doubt]:
    return doubts_in(unit, (event for facts in subjects for event in facts.values()))["doubts"]
