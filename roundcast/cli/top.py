"""`roundcast top`: the biggest rounds and comebacks."""

import click
import orjson

from roundcast.analysis import highlights
from roundcast.cli.selection import Selection, warn_of_matches, with_selection
from roundcast.models.core import paths

_LISTS = {
    "rounds": (highlights.biggest_rounds, highlights.print_rounds),
    "comebacks": (highlights.biggest_comebacks, highlights.print_comebacks),
}


@click.command("top")
@click.argument("kind", type=click.Choice(list(_LISTS)))
@click.option(
    "--limit", "-n", type=click.IntRange(1), default=10, metavar="N", help="How many. Default: 10."
)
@click.option("--json", "as_json", is_flag=True, help="Print the rows as a JSON array.")
@with_selection
def command(selection: Selection, kind: str, limit: int, as_json: bool) -> None:
    """List the rounds that moved win probability most, or the wins from furthest behind.

    --season picks one season. Without it, all are ranked together.
    """
    pick, print_rows = _LISTS[kind]
    folded = selection.folded_season()
    rows = pick(folded, limit)
    warn_of_matches(folded)
    if as_json:
        click.echo(orjson.dumps(rows))
        return
    seasons = [paths.split(unit)[1] for unit in folded.units("seasons")]
    scope = f"Season {seasons[0]}" if len(seasons) == 1 else "All seasons"
    print_rows(rows, f"{scope} ({selection.stage})" if selection.stage else scope)
