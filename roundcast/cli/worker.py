"""`roundcast worker`"""

import socket
from contextlib import closing

import click

from roundcast import wiring
from roundcast.cli.options import NEW_TOPICS, RULES, SERVERS, with_settings
from roundcast.errors import Unavailable
from roundcast.settings import Settings
from roundcast.streams.keys import Keys
from roundcast.streams.topics import Topic


@click.command("worker")
@click.option(
    "--topic", type=click.Choice([topic.value for topic in Topic]), help="Score only this topic."
)
@click.option("--check", is_flag=True, help="Only check that a worker on this host is working.")
@with_settings(*SERVERS, *RULES, *NEW_TOPICS, "cache_mb")
def command(settings: Settings, topic: str | None, check: bool) -> None:
    """Run the agents alone, until Ctrl-C or SIGTERM.

    Workers with one --kafka and --namespace share the partitions, and take over from one
    that dies. Give them all the same --params and --tables.
    """
    from roundcast.running.process import run_until_stopped

    if check:
        _check(settings)
    else:
        run_until_stopped(_work(settings, Topic(topic) if topic else None))


async def _work(settings: Settings, only: Topic | None) -> None:
    from roundcast.running.workers import run_apart, run_here, start_worker

    apart = [] if only else [Topic.BOUTS]
    for topic in apart:  # Fail here and now, if its process would.
        log = wiring.open_log(settings)
        try:
            with closing(wiring.open_store(settings)) as store:
                await start_worker(settings, log, store, topic)
        finally:
            await log.close()
    async with run_apart(settings, apart):
        await run_here(settings, [only or Topic.ROUNDS], lambda: wiring.open_store(settings))


def _check(settings: Settings) -> None:
    from roundcast.streams.health import call_roll

    with closing(wiring.open_store(settings)) as store:
        reports = call_roll(store, Keys(settings.namespace)).fresh()
    faults = [report.fault for report in reports if report.host == socket.gethostname()]
    if not faults or any(faults):
        raise Unavailable(next(filter(None, faults), "no worker on this host is reporting"))
