"""`roundcast replay`"""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

import click

from roundcast import client
from roundcast.cli.options import RULES, SERVERS, with_settings
from roundcast.cli.progress import progress_bars
from roundcast.cli.sources import read_events, with_sheet_options
from roundcast.errors import NotFound
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.events import MatchEvent, MatchScheduled, RoundEvent
from roundcast.processes.lifecycle import give_way, prepare_process, run_until_stopped
from roundcast.reading.options import SheetOptions
from roundcast.running.replaying import Cue, play, replaying
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.log import Arrival, Log, Record, moment, read_arrivals

SECONDS = click.FloatRange(0, 86_400)


def _moment(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> dt.datetime | None:
    try:
        given = dt.datetime.fromisoformat(text) if text else None
    except ValueError:
        raise click.BadParameter("must be like 2026-03-07T21:15:00Z") from None
    return given.replace(tzinfo=given.tzinfo or dt.UTC) if given else None


@dataclass(frozen=True)
class Excerpt:
    season: str | None
    match: str | None
    until_offset: int | None
    until: dt.datetime | None

    def holds(self, record: Record, event: Event) -> bool:
        return (
            isinstance(event, MatchEvent)
            and self.season in (None, event.season)
            and self.match in (None, event.match_id)
            and (self.until_offset is None or record.offset <= self.until_offset)
            and (self.until is None or moment(record.appended_ms) <= self.until)
        )


@click.command("replay")
@click.option("--match", metavar="ID", help="Play only this match.")
@click.option("--from", "sources", metavar="FILE", multiple=True, help="Play a file, not the log.")
@click.option("--topic", metavar="NAME", help="Play another topic, by its whole name.")
@click.option("--into", metavar="NAME", help="The namespace to fill. Default: NAMESPACE-replay.")
@click.option("--pace", type=SECONDS, metavar="SECONDS", help="Wait this long before each round.")
@click.option(
    "--speed",
    type=click.FloatRange(0.001),
    metavar="FACTOR",
    help="Keep the log's own timing, this many times faster.",
)
@click.option("--until-offset", type=click.IntRange(0), metavar="N", help="Stop after this offset.")
@click.option(
    "--until", metavar="TIME", callback=_moment, help="Stop at this time. Default zone: UTC."
)
@click.option("--table", metavar="NAME", help="Score every match with this table.")
@click.option(
    "--serve",
    "port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Show the replay's pages and overlays on this port, until Ctrl-C.",
)
@with_sheet_options
@with_settings(*SERVERS, *RULES)
def command(
    settings: Settings,
    sheet: SheetOptions,
    match: str | None,
    sources: tuple[str, ...],
    topic: str | None,
    into: str | None,
    pace: float | None,
    speed: float | None,
    until_offset: int | None,
    until: dt.datetime | None,
    table: str | None,
    port: int | None,
) -> None:
    """Play a season again in another namespace. The live views are not touched.

    Without --season it plays them all, and without --pace or --speed, flat out.

    \b
      roundcast replay --season 2026 --until 2026-03-07T21:15Z
      roundcast replay --season 2026 --match 6 --pace 5 --serve 8081
    """
    into = Settings.load(namespace=into or f"{settings.namespace}-replay").namespace
    if into == settings.namespace:
        raise click.BadParameter("must differ from the live namespace", param_hint="--into")
    if sources and (topic or until or speed):
        raise click.UsageError("--topic, --until and --speed need a log: a file has no times")
    if pace and speed:
        raise click.UsageError("give --pace or --speed, not both")
    if table:
        wiring.load_rules(settings).tables.require(table)

    prepare_process()
    give_way()
    if sources:
        arrivals = [(Record(0, 0, at, None), e) for at, e in enumerate(read_events(sources, sheet))]
    else:
        arrivals = client.with_log(settings, lambda log: _read(log, settings, topic, sheet.season))
    excerpt = Excerpt(sheet.season, match, until_offset, until)
    chosen = [(r, _with_table(event, table)) for r, event in arrivals if excerpt.holds(r, event)]
    if not chosen:
        place = ", ".join(sources) or f"topic {topic or Topic.ROUNDS.within(settings.namespace)}"
        raise NotFound(f"no match events fit that season, match and stopping point in {place}")
    run_until_stopped(_replay(settings, into, port, _cues(chosen, pace, speed)))


async def _read(
    log: Log, settings: Settings, topic: str | None, season: str | None
) -> list[Arrival]:
    watermarks = await log.inspect(topic or Topic.ROUNDS.within(settings.namespace))
    unit = paths.join("seasons", season) if season else ""
    return await read_arrivals(log, watermarks, Topic.ROUNDS, unit)


def _with_table(event: Event, table: str | None) -> Event:
    if table and isinstance(event, MatchScheduled):
        return event.model_copy(update={"table": table})
    return event


def _cues(arrivals: Sequence[Arrival], pace: float | None, speed: float | None) -> list[Cue]:
    cues = [Cue(0, [])]
    previous_ms = arrivals[0][0].appended_ms
    for record, event in arrivals:
        wait_s = pace if pace and isinstance(event, RoundEvent) else 0
        if speed:
            wait_s, previous_ms = (
                (record.appended_ms - previous_ms) / 1000 / speed,
                record.appended_ms,
            )
        if wait_s:
            cues.append(Cue(wait_s, []))
        cues[-1].events.append(event)
    return cues


async def _replay(settings: Settings, into: str, port: int | None, cues: Sequence[Cue]) -> None:
    total = sum(len(cue.events) for cue in cues)
    served = replace(settings, host="127.0.0.1", port=port or 0)
    async with replaying(served, into, serve=port is not None) as (replay, url):
        where = url or f"namespace {into}: `roundcast show seasons --namespace {into}`"
        click.echo(f"Replaying {total:,} events to {where}", err=True)
        with progress_bars() as show:
            await play(replay, cues, lambda played: show("Events", played, total))
        if url:
            click.echo("The replay has ended. Ctrl-C stops its server.", err=True)
            await asyncio.Future()
