"""`roundcast dump`"""

import sys

import click

from roundcast import client
from roundcast.cli.options import KAFKA, with_settings
from roundcast.models.codec import dump_event
from roundcast.settings import Settings


@click.command("dump")
@with_settings("namespace", "data", *KAFKA)
def command(settings: Settings) -> None:
    """Write the log's accepted events as JSON Lines, in the order they were appended.

    Published elsewhere, they give the same views. To move from embedded mode to Kafka:

    \b
      roundcast dump > events.jsonl
      roundcast publish events.jsonl --kafka HOST:PORT
    """
    sys.stdout.buffer.writelines(dump_event(one) + b"\n" for one in client.logged_events(settings))
    sys.stdout.buffer.flush()
