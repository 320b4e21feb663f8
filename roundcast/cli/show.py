"""`roundcast show`: print a view."""

from contextlib import suppress

import click
import orjson

from roundcast import client
from roundcast.analysis.lookup import find, path_to_follow
from roundcast.analysis.source import View
from roundcast.cli.selection import Selection, warn_of_matches, with_selection


@click.command("show")
@click.argument("typed", metavar="VIEW")
@click.option("--json", "as_json", is_flag=True, help="Print the whole view as JSON.")
@click.option("--limit", "-n", type=click.IntRange(1), metavar="N", help="Only a table's first N.")
@click.option("--all", "unqualified", is_flag=True, help="List unqualified fighters too.")
@click.option(
    "--by",
    type=click.Choice(["career", "last-10", "all-time"], case_sensitive=False),
    default="career",
    help="What a boxing ranking goes by. All-time lists the inactive too.",
)
@click.option("--follow", "-f", is_flag=True, help="Print a live view again whenever it changes.")
@with_selection
def command(
    selection: Selection,
    typed: str,
    as_json: bool,
    limit: int | None,
    unqualified: bool,
    by: str,
    follow: bool,
) -> None:
    """Print a view of the running service, or of files.

    \b
    VIEW is one of:
      status, live, seasons, cards, pools, rejects
      seasons/S/matches, seasons/S/matches/ID, seasons/S/teams
      seasons/S/fighters, seasons/S/fighters/NAME
      cards/CARD, cards/CARD/bouts/BOUT
      boxing/POOL/ranking[/DIVISION], boxing/POOL/athletes/NAME
      mma/POOL/ranking[/DIVISION], mma/POOL/athletes/NAME[/history]

    NAME is a name or an id. CARD is a name or a date, and BOUT an id or an athlete.
    """

    def display(path: str, view: View | None) -> None:
        if as_json:
            click.echo(orjson.dumps(view))
        elif view is None:
            click.echo(f"There is no view {path} now.", err=True)
        else:
            from roundcast.analysis.printing import print_view

            print_view(path, view, limit=limit, unqualified=unqualified)

    is_live = selection.is_live and by == "career"
    if follow and not is_live:
        raise click.UsageError("--follow cannot go with --from, --as-of, --stage or --by")
    if follow:
        path = path_to_follow(selection.source(typed), typed)
        with suppress(KeyboardInterrupt):
            for raw in client.follow(selection.settings, path):
                if not as_json:
                    click.clear()
                display(path, orjson.loads(raw))
    else:
        display(*(_read(selection, typed) if is_live else _score(selection, typed, by)))


def _read(selection: Selection, typed: str) -> tuple[str, View]:
    """Redis goes on answering after the service has stopped, so say when a view may be old."""
    service = selection.source(typed)
    if typed.strip("/") != "status":
        status = service.view("status")
        if (state := status["state"] if status else "not running") != "live":
            click.echo(f"Warning: the service is {state}, so views may be out of date", err=True)
    return find(service, typed)


def _score(selection: Selection, typed: str, by: str) -> tuple[str, View]:
    from roundcast.analysis.boxers import ranking_by

    folded = selection.folded(typed)
    if by != "career":
        return ranking_by(folded, typed, "last_10" if by == "last-10" else "all_time")
    path, view = find(folded, typed)
    if "warnings" not in view:
        warn_of_matches(folded)
    return path, view
