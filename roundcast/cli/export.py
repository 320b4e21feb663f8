"""`roundcast export`: every row of a kind, as data."""

import sys
from pathlib import Path

import click

from roundcast import extras
from roundcast.analysis.columns import COLUMNS
from roundcast.analysis.exports import cards_of, rows_of, units_of
from roundcast.analysis.folded import SPORTS, Folded
from roundcast.analysis.lookup import choices, not_found
from roundcast.analysis.writers import WRITERS
from roundcast.cli.selection import Selection, warn_of_matches, with_selection
from roundcast.cli.sources import warn
from roundcast.models.core import paths

_FORMATS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".parquet": "parquet"}


@click.command("export")
@click.argument("kind", type=click.Choice(list(COLUMNS)))
@click.option(
    "--format",
    "chosen",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="Default: by the output's ending, or csv on standard output.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="Default: standard output.",
)
@click.option("--sport", type=click.Choice(SPORTS), help="Only this sport's bouts or athletes.")
@click.option("--pool", metavar="NAME", help="Only this pool's bouts or athletes.")
@with_selection
def command(
    selection: Selection,
    kind: str,
    chosen: str | None,
    output: Path,
    sport: str | None,
    pool: str | None,
) -> None:
    """Write every row of a kind, from the log or from files. --season picks one season.

    docs/exports.md describes each column.
    """
    file = None if output == Path("-") else output
    file_format = chosen or _format_of(file)
    if file:
        selection.refuse_to_overwrite(file)
    if file_format == "parquet":
        extras.require("pyarrow", "parquet", "Parquet")
        if not file and sys.stdout.isatty():
            raise click.UsageError("Parquet is not text: name a file with --output")

    folded = _select(selection, kind, sport, pool)
    whole_cards = (kind, file_format) == ("athletes", "jsonl")
    rows = cards_of(folded) if whole_cards else rows_of(folded, kind)
    with click.open_file(output, "wb") as out:
        WRITERS[file_format](COLUMNS[kind], rows, out)
        out.flush()

    warn_of_matches(folded)
    units = units_of(folded, kind)
    if not units:
        warn([f"there are no {kind} to export"])
    elif whole_cards and len(units) > 1:
        warn([f"these cards are of {choices(units)}; --sport and --pool pick one pool"])


def _format_of(file: Path | None) -> str:
    if file is None:
        return "csv"
    if file.suffix.lower() not in _FORMATS:
        raise click.UsageError(f"end {file} in .csv, .jsonl or .parquet, or give --format")
    return _FORMATS[file.suffix.lower()]


def _select(selection: Selection, kind: str, sport: str | None, pool: str | None) -> Folded:
    if kind not in ("bouts", "athletes"):
        if sport or pool:
            raise click.UsageError("--sport and --pool are for bouts and athletes")
        return selection.folded_season()
    if selection.stage or selection.season:
        raise click.UsageError("--season and --stage are not for bouts or athletes")
    folded = selection.folded()
    known = folded.units(*SPORTS)
    wanted = [unit for unit in known if _is_wanted(unit, sport, pool)]
    if (sport or pool) and not wanted:
        raise not_found(f"there is no such pool; the pools are: {choices(known)}")
    folded.keep(wanted)
    return folded


def _is_wanted(unit: str, sport: str | None, pool: str | None) -> bool:
    its_sport, name = paths.split(unit)
    return sport in (None, its_sport) and pool in (None, name, unit)
