"""`roundcast publish`: check events or scoresheets, and append them to the log."""

import shlex
from collections import Counter
from collections.abc import Sequence
from functools import partial

import click

from roundcast import client
from roundcast.analysis.figures import counted
from roundcast.cli.options import SERVERS, with_settings
from roundcast.cli.sources import warn, with_sheet_options, write_events
from roundcast.errors import Misconfigured, NotFound
from roundcast.models.codec import dump_event
from roundcast.models.core.event import Event
from roundcast.models.events import EntryVoided, RoundVoided
from roundcast.reading.files import read_files
from roundcast.reading.options import SheetOptions
from roundcast.reading.republishing import Republication, compare
from roundcast.settings import Settings, flag

REMOVALS_SHOWN = 10
OTHER_SUBJECTS_SHOWN = 3
_OF_A_ROUND = RoundVoided | EntryVoided


@click.command("publish")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--dry-run", is_flag=True, help="Print the events as JSON Lines, and publish nothing."
)
@click.option(
    "--replace",
    is_flag=True,
    help="Let a sheet replace a match or bout with one between other people on another day.",
)
@with_sheet_options
@with_settings("url", "token", *SERVERS)
def command(
    files: tuple[str, ...], dry_run: bool, replace: bool, sheet: SheetOptions, settings: Settings
) -> None:
    """Check events or scoresheets, and append them to the log.

    FILE is JSON, JSON Lines, CSV, TSV or xlsx, or - for standard input. If anything in any file is
    wrong, every problem is listed and nothing is published. Publishing again is safe: repeats
    change nothing, and edits replace what they correct.
    """
    reading = read_files(files, sheet)
    warn(reading.warnings)
    if not reading.sheet_events and (
        sheet.season or sheet.fill or sheet.columns or sheet.dated_ids
    ):
        warn(["--season, --fill and the like apply to sheets only, and JSON is left as it is"])
    if dry_run:
        write_events(reading.events)
        click.echo(f"Checked {_summary(reading.events)}. Nothing was published.", err=True)
    elif reading.sheet_events:
        edition = compare(reading, partial(_published, settings), replace)
        _publish(settings, edition.events)
        warn(edition.warnings)
        _explain_removal(edition, settings)
    else:
        _publish(settings, reading.events)


def _published(settings: Settings, unit: str, subjects: Sequence[str]) -> list[Event]:
    """A feed may have the right to write to the log, and none to read it."""
    try:
        return client.latest_facts(settings, unit, subjects)
    except (Misconfigured, NotFound) as error:
        warn([f"what stands in {unit} could not be read, so the sheet may replace it: {error}"])
        return []


def _publish(settings: Settings, events: Sequence[Event]) -> None:
    warn(client.publish(settings, events))
    click.echo(f"Published {_summary(events)}.")


def _summary(events: Sequence[Event]) -> str:
    kinds = Counter(event.type for event in events)
    detail = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    total = counted(len(events), "event")
    return f"{total} ({detail})" if events else total


def _explain_removal(edition: Republication, settings: Settings) -> None:
    rounds = [event for event in edition.removals if isinstance(event, _OF_A_ROUND)]
    others = [event for event in edition.removals if not isinstance(event, _OF_A_ROUND)]
    for removals, shown, kind, remedy in (
        (rounds, REMOVALS_SHOWN, "Rounds", "To void one"),
        (others, OTHER_SUBJECTS_SHOWN, "Matches or bouts", "If one was deleted, to take it out"),
    ):
        if removals:
            lines = [f"{kind} published before but not in the sheet still count. {remedy}:"]
            lines += [f"  {_command_for(event, settings)}" for event in removals[:shown]]
            if len(removals) > shown:
                lines.append(f"  and likewise for {len(removals) - shown:,} more")
            click.echo("\n".join(lines), err=True)
    if not edition.compared:
        click.echo(
            "Deleting a row does not void it: publish a round_voided or bout_voided event for it.",
            err=True,
        )


def _command_for(event: Event, settings: Settings) -> str:
    """A shell command that sends the event to the same service. Secrets are left out."""
    words = ["roundcast", "publish", "-"]
    for name in ("url", "data", "kafka", "namespace"):
        if (value := getattr(settings, name)) != getattr(Settings, name):
            words += [flag(name), str(value)]
    # Some shells' echo would act on the backslashes in JSON.
    return f"printf %s {shlex.quote(dump_event(event).decode())} | {shlex.join(words)}"
