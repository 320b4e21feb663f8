"""`roundcast audit`"""

import click
import orjson

from roundcast import client, wiring
from roundcast.analysis.cells import terminal_safe
from roundcast.cli.options import KAFKA, RULES, with_settings
from roundcast.errors import NotFound
from roundcast.models import paths
from roundcast.models.audit import Version, audit
from roundcast.models.bout_events import BoutCompleted
from roundcast.models.events import Event, dump_event
from roundcast.models.match_events import MatchHold, MatchScheduled, MatchStatus, RoundResult
from roundcast.settings import Settings
from roundcast.streams.log import Record
from roundcast.streams.records import iso_time


@click.command("audit")
@click.argument("path")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, one version a line.")
@with_settings("namespace", "data", *KAFKA, *RULES)
def command(settings: Settings, path: str, as_json: bool) -> None:
    """List every version of a match's or bout's facts, and what each correction changed.

    PATH is seasons/SEASON/matches/ID, boxing/POOL/bouts/ID or mma/POOL/bouts/ID.
    A version's position is its partition and offset, and * marks those that stand.
    """
    match paths.split(path):
        case ["seasons" as kind, name, "matches", subject] | [
            "boxing" | "mma" as kind,
            name,
            "bouts",
            subject,
        ]:
            arrivals = client.logged_arrivals(settings, paths.join(kind, name))
        case _:
            raise click.BadParameter(
                "must be like seasons/2026/matches/6 or mma/ufc/bouts/b1", param_hint="PATH"
            )
    versions = audit([event for _, event in arrivals], subject, wiring.load_rules(settings))
    if not versions:
        raise NotFound(f"the log has nothing about {path}")
    for version in versions:
        record, event = arrivals[version.index]
        if as_json:
            click.echo(_as_json(record, event, version))
        else:
            click.echo("\n".join(map(terminal_safe, _as_lines(record, event, version))))


def _as_json(record: Record, event: Event, version: Version) -> bytes:
    return orjson.dumps(
        {
            "at": iso_time(record.appended_ms),
            "partition": record.partition,
            "offset": record.offset,
            "fact": event.fact,
            "revision": event.revision,
            "outcome": version.outcome,
            "stands": version.stands,
            "event": orjson.loads(dump_event(event)),
            "edited": [edit.field for edit in version.edits],
            "effects": [
                {"figure": figure, "before": before, "after": after}
                for figure, (before, after) in version.effects.items()
            ],
        }
    )


def _as_lines(record: Record, event: Event, version: Version) -> list[str]:
    position = f"{record.partition}:{record.offset}"
    heading = (
        f"{'*' if version.stands else ' '} {iso_time(record.appended_ms)}  {position:<8} "
        f"{event.fact:<9} rev {event.revision}  {version.outcome:<10} {_gist(event)}"
    )
    edits = [f"      edited {field}: {before} -> {after}" for field, before, after in version.edits]
    effects = [
        f"      {figure}: {_figure(before)} -> {_figure(after)}"
        for figure, (before, after) in version.effects.items()
    ]
    return [heading, *edits, *effects]


def _gist(event: Event) -> str:
    match event:
        case MatchScheduled():
            return f"{event.home} v {event.away}"
        case RoundResult():
            score = f"{event.home_points}-{event.away_points}"
            parts = (
                event.home_fighter,
                score,
                event.away_fighter,
                event.method and f"({event.method})",
            )
            return " ".join(filter(None, parts))
        case MatchStatus():
            return f"{event.status}, {event.winner}" if event.winner else event.status
        case MatchHold():
            return (
                "released" if event.through_round is None else f"after round {event.through_round}"
            )
        case BoutCompleted():
            return f"{event.red.name} v {event.blue.name}: {event.result}"
        case _:
            return f"voided: {event.reason}" if event.reason else "voided"


def _figure(value: object) -> str:
    return "none" if value is None else f"{value:.4f}" if isinstance(value, float) else str(value)
