"""`roundcast replay`"""

import asyncio
import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

import click

from roundcast import client
from roundcast.cli.options import RULES, SERVERS, with_settings
from roundcast.cli.progress import progress_bars
from roundcast.cli.sources import read_events, with_sheet_options
from roundcast.errors import NotFound
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.topics import Topic
from roundcast.models.events import BoutScheduled, CardEvent, MatchScheduled
from roundcast.processes.lifecycle import give_way, prepare_process, run_until_stopped
from roundcast.reading.options import SheetOptions
from roundcast.running.cues import Cue, as_timed, at_pace
from roundcast.running.excerpt import Excerpt
from roundcast.running.replaying import play, replaying
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.log import Arrival, Log, Record, read_arrivals
from roundcast.wp_tables.table import Table
from roundcast.wp_tables.table_file import AnyTable

SECONDS = click.FloatRange(0, 86_400)


def _moment(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> dt.datetime | None:
    try:
        given = dt.datetime.fromisoformat(text) if text else None
    except ValueError:
        raise click.BadParameter("must be like 2026-03-07T21:15:00Z") from None
    return given.replace(tzinfo=given.tzinfo or dt.UTC) if given else None


@click.command("replay")
@click.option("--match", metavar="ID", help="Play only this match.")
@click.option("--card", metavar="NAME", help="Play only this card, by its name or its date.")
@click.option("--bout", metavar="ID", help="Play only this bout of it, by its id or an athlete.")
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
@click.option("--table", metavar="NAME", help="Score every match, or every bout, with this table.")
@click.option(
    "--serve",
    "port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Show the replay's pages and overlays on this port, until Ctrl-C.",
)
@with_sheet_options
@with_settings(*SERVERS, *RULES, "images")
def command(
    settings: Settings,
    sheet: SheetOptions,
    match: str | None,
    card: str | None,
    bout: str | None,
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
    """Play a season or a card again in another namespace. The live views are not touched.

    Without --season or --card it plays them all, and without --pace or --speed, flat out.

    \b
      roundcast replay --season 2026 --until 2026-03-07T21:15Z
      roundcast replay --season 2026 --match 6 --pace 5 --serve 8081
      roundcast replay --from ufc.jsonl --card "UFC 229" --pace 5 --serve 8081
    """
    into = Settings.load(namespace=into or f"{settings.namespace}-replay").namespace
    if into == settings.namespace:
        raise click.BadParameter("must differ from the live namespace", param_hint="--into")
    if sources and (topic or until or speed):
        raise click.UsageError("--topic, --until and --speed need a log: a file has no times")
    if pace and speed:
        raise click.UsageError("give --pace or --speed, not both")
    if card and (sheet.season or match):
        raise click.UsageError("give --card, or --season and --match, not both")
    if bout and not card:
        raise click.UsageError("--bout needs the --card that it is on")
    wanted = wiring.load_rules(settings).tables.require(table) if table else None

    prepare_process()
    give_way()
    if sources:
        arrivals = [(Record(0, 0, at, None), e) for at, e in enumerate(read_events(sources, sheet))]
    else:
        arrivals = _logged(settings, topic, sheet.season)
    excerpt = Excerpt(sheet.season, match, card, bout, until_offset, until)
    chosen = [(record, _with_table(event, wanted)) for record, event in excerpt.of(arrivals)]
    if not chosen:
        place = ", ".join(sources) or f"topic {topic or Topic.ROUNDS.within(settings.namespace)}"
        asked = "card's events fit that" if card else "match events fit that season, match and"
        raise NotFound(f"no {asked} stopping point in {place}")
    events = [event for _, event in chosen]
    cues = as_timed(chosen, speed) if speed else at_pace(events, pace or 0)
    history = Cue(0, excerpt.careers_before(events, arrivals))
    run_until_stopped(_replay(settings, into, port, history, cues))


async def _read(log: Log, topic: Topic, name: str, within: tuple[str, ...] = ()) -> list[Arrival]:
    return await read_arrivals(log, await log.inspect(name), topic, within)


def _logged(settings: Settings, topic: str | None, season: str | None) -> list[Arrival]:
    """The rounds, and the bouts too if a card needs the careers before it."""
    name = topic or Topic.ROUNDS.within(settings.namespace)
    within = (paths.join("seasons", season, ""), "air/", "brands/") if season else ()
    arrivals = client.with_log(settings, lambda log: _read(log, Topic.ROUNDS, name, within))
    if any(isinstance(event, BoutScheduled) and event.pool for _, event in arrivals):
        bouts = Topic.BOUTS.within(settings.namespace)
        arrivals += client.with_log(settings, lambda log: _read(log, Topic.BOUTS, bouts))
    return arrivals


def _with_table(event: Event, table: AnyTable | None) -> Event:
    if table and isinstance(event, MatchScheduled if isinstance(table, Table) else BoutScheduled):
        return event.model_copy(update={"table": table.name})
    return event


async def _replay(
    settings: Settings, into: str, port: int | None, history: Cue, cues: Sequence[Cue]
) -> None:
    total, earlier = sum(len(cue.events) for cue in cues), len(history.events)
    has_cards = any(isinstance(event, CardEvent) for cue in cues for event in cue.events)
    listing = "cards" if has_cards else "seasons"
    served = replace(settings, host="127.0.0.1", port=port or 0)
    async with replaying(served, into, serve=port is not None) as (replay, url):
        where = url or f"namespace {into}: `roundcast show {listing} --namespace {into}`"
        if earlier:
            click.echo(f"Loading {earlier:,} earlier bouts into the careers", err=True)
            await play(replay, [history], lambda _: None)
        click.echo(f"Replaying {total:,} events to {where}", err=True)
        with progress_bars() as show:
            await play(replay, cues, lambda played: show("Events", played - earlier, total))
        if url:
            click.echo("The replay has ended. Ctrl-C stops its server.", err=True)
            await asyncio.Future()
