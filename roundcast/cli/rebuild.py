"""`roundcast rebuild`"""

from contextlib import closing
from functools import partial

import click

from roundcast import client
from roundcast.cli.options import NEW_TOPICS, RULES, SERVERS, with_settings
from roundcast.cli.progress import progress_bars
from roundcast.models.core.topics import Topic
from roundcast.processes.lifecycle import give_way, prepare_process
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.admin import rebuild
from roundcast.streams.log import Log
from roundcast.streams.store import Keys


@click.command("rebuild")
@click.option(
    "--topic", type=click.Choice([topic.value for topic in Topic]), help="Rebuild only this topic."
)
@with_settings(*SERVERS, *RULES, *NEW_TOPICS)
def command(settings: Settings, topic: str | None) -> None:
    """Remake Redis from the log, with these --params and --tables.

    Feeds, workers and overlays carry on meanwhile, and only views that change are published.
    After a change of parameters, restart every worker with the new file.
    """
    prepare_process()
    give_way()
    keys, rules = Keys(settings.namespace), wiring.load_rules(settings)
    with closing(wiring.open_store(settings)) as store, progress_bars() as show:

        async def run(log: Log) -> None:
            for one in [Topic(topic)] if topic else Topic:
                bars = partial(show, f"Reading {one}"), partial(show, "Writing its views")
                await rebuild(log, store, keys, one, rules, *bars)

        client.with_log(settings, run)
    click.echo("Rebuilt.", err=True)
