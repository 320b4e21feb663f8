"""`roundcast verify`"""

from contextlib import closing
from functools import partial

import click

from roundcast import client
from roundcast.cli.options import RULES, SERVERS, with_settings
from roundcast.cli.progress import progress_bars
from roundcast.errors import Misconfigured
from roundcast.processes.lifecycle import give_way, prepare_process
from roundcast.safe_text import terminal_safe
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.admin import verify
from roundcast.streams.store import Keys, Store, read_hash


@click.command("verify")
@with_settings(*SERVERS, *RULES)
def command(settings: Settings) -> None:
    """Fold the log from nothing, and compare every view with Redis at the same cursors.

    Prints each difference and a digest of the log's views, and exits 1 on any difference.
    It writes nothing, and is safe to run while on air.
    """
    prepare_process()
    give_way()
    keys, rules = Keys(settings.namespace), wiring.load_rules(settings)
    with closing(wiring.open_store(settings)) as store, progress_bars() as show:
        _require_namespace(settings, store, keys)
        progress = partial(show, "Seasons, cards and pools")
        verdict = client.with_log(settings, lambda log: verify(log, store, keys, rules, progress))
    for difference in verdict.differences:
        click.echo(terminal_safe(difference))
    click.echo(f"sha256 {verdict.digest}")
    if verdict.unread:
        click.echo(f"Not compared: {verdict.unread:,} records that no worker has read.", err=True)
    if verdict.unsettled:
        click.echo(
            f"Seasons, cards and pools with views yet to be written: {verdict.unsettled:,}. "
            "Those were compared as their stored state will make them.",
            err=True,
        )
    if verdict.differences:
        raise click.ClickException(
            f"views that differ from the log: {len(verdict.differences):,}. "
            "`roundcast rebuild` remakes them"
        )
    click.echo(f"Redis agrees with the log: {verdict.views:,} views of {verdict.events:,} events.")


def _require_namespace(settings: Settings, store: Store, keys: Keys) -> None:
    """An empty namespace is waited for, which is in vain if the server fills another."""
    running = wiring.embedded_server(settings)
    served = running.namespace if running else None
    if served and served != settings.namespace and not read_hash(store, keys.checkpoints):
        raise Misconfigured(
            f"Redis holds nothing for namespace {settings.namespace}: "
            f"the server on {settings.data} has --namespace {served}"
        )
