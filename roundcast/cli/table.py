"""`roundcast table`: work with win probability tables."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click
import orjson

from roundcast.cli import table_text
from roundcast.cli.options import Callback, with_settings
from roundcast.cli.sources import from_option, read_events, warn, with_sheet_options
from roundcast.errors import BadInput, NotFound, Problem
from roundcast.models.events import MatchEvent
from roundcast.models.matches import ENDED_EARLY, Sample, sample_of
from roundcast.reading.options import SheetOptions
from roundcast.settings import Settings
from roundcast.wp_tables.calibration import FOLDS, calibrate
from roundcast.wp_tables.checks import PUBLISHED_RECIPE, faults_of
from roundcast.wp_tables.fitting import fit_table
from roundcast.wp_tables.library import BOUT_TABLES, DEFAULT_TABLE, Library
from roundcast.wp_tables.recipe import MAX_ROUNDS, check_name
from roundcast.wp_tables.table import Table, build_table
from roundcast.wp_tables.table_file import dump_table

# As a share of the fully fought matches.
MANY_ENDED_EARLY = 0.05

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_matches(command: Callback) -> Callback:
    """The arguments that name the matches to learn from."""
    ended_early = click.option(
        "--ended-early",
        is_flag=True,
        help="Also use matches made official before their last round, with their official result.",
    )
    files = click.argument("files", metavar="FILE...", nargs=-1)
    return files(from_option(ended_early(with_sheet_options(command))))


@click.group("table")
def command() -> None:
    """Show, build, check, fit or calibrate win probability tables."""


@command.command()
@click.argument("name", default=DEFAULT_TABLE)
@click.option("--lead", type=click.IntRange(-9999, 9999), help="Only this lead, or deficit if < 0.")
@click.option("--rounds-left", type=click.IntRange(0, MAX_ROUNDS), help="Only this many left.")
@click.option("--leverage", is_flag=True, help="Print the grid of leverage.")
@json_option
@with_settings("tables")
def show(
    settings: Settings,
    name: str,
    lead: int | None,
    rounds_left: int | None,
    leverage: bool,
    as_json: bool,
) -> None:
    """Print a table's inputs and grid. With --json, every cell that is not yet certain."""
    table = Library(settings.tables).require_of(Table, name)
    lengths = range(table.rounds + 1) if rounds_left is None else [rounds_left]
    if as_json:
        cells = [_cell(table, d, r) for r in lengths for d in _leads(table, r, lead)]
        _print_json(table.recipe.model_dump() | {"checksum": table.checksum, "cells": cells})
    elif lead is not None and rounds_left is not None:
        click.echo(table_text.one_state(table, lead, rounds_left))
    else:
        click.echo(table_text.inputs(table) + "\n")
        click.echo(table_text.grid(table, _leads(table, max(lengths), lead), lengths, leverage))


@command.command()
@click.argument("name", default=DEFAULT_TABLE)
@click.option("--output", "-o", type=Path, metavar="FILE", help="Default: standard output.")
@with_settings("tables", needs_tables=False)
def build(settings: Settings, name: str, output: Path | None) -> None:
    """Build a table's file afresh from its inputs, and check it."""
    if name == DEFAULT_TABLE:
        table = build_table(PUBLISHED_RECIPE)
    else:
        stored = Library(settings.tables).require_of(Table, name)
        table = build_table(stored.recipe, longest=len(stored.grids.win_probability) - 1)
    _require_sound(table)
    if output:
        output.write_text(dump_table(table), encoding="utf-8")
    else:
        click.echo(dump_table(table), nl=False)
    click.echo(f"Built and checked {name}: {table.checksum}", err=True)


@command.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@with_settings("tables")
def check(settings: Settings, names: tuple[str, ...]) -> None:
    """Check tables against their checksums and a fresh build. Default: all of them."""
    library = Library(settings.tables)
    problems = []
    for name in names or [n for n in library.names() if n not in BOUT_TABLES.values()]:
        try:
            table = library.require_of(Table, name)
            _require_sound(table)
        except BadInput as error:
            problems += error.problems
        else:
            click.echo(f"{name}  ok  {table.checksum}")
    if problems:
        raise BadInput(problems)


@command.command()
@click.option("--name", required=True, metavar="NAME", help="What matches will call the table.")
@with_matches
@json_option
@with_settings("tables", needs_tables=False)
def fit(
    settings: Settings,
    name: str,
    files: tuple[str, ...],
    sources: tuple[str, ...],
    sheet: SheetOptions,
    ended_early: bool,
    as_json: bool,
) -> None:
    """Fit a new table on the finished matches in FILE, and save it in the tables folder."""
    check_name(name)
    library = Library(settings.tables)
    sample = _read_sample(files + sources, sheet, library, ended_early)
    fitted = fit_table(name, sample.matches)
    path = library.add(fitted.table)
    warn(fitted.warnings)
    if as_json:
        details = {
            "gamma_standard_error": fitted.gamma.standard_error,
            "gamma_interval": fitted.gamma.interval,
            "checksum": fitted.table.checksum,
            "matches": fitted.matches,
            "rounds_fought": fitted.rounds,
            "left_out": sample.left_out,
            "path": str(path),
        }
        _print_json(fitted.table.recipe.model_dump() | details)
    else:
        click.echo(table_text.inputs(fitted.table, fitted.gamma))
    click.echo(f'Saved {path}. A match uses it with "table": "{name}".', err=True)


@command.command("calibrate")
@click.option(
    "--table", "names", metavar="NAME", multiple=True, help="Also judge this table. Repeatable."
)
@click.option(
    "--folds",
    type=click.IntRange(2, 100),
    default=FOLDS,
    show_default=True,
    help="The parts to split the matches into.",
)
@with_matches
@json_option
@with_settings("tables")
def calibration(
    settings: Settings,
    names: tuple[str, ...],
    folds: int,
    files: tuple[str, ...],
    sources: tuple[str, ...],
    sheet: SheetOptions,
    ended_early: bool,
    as_json: bool,
) -> None:
    """Judge a fit on held-out matches of FILE, beside gamma = 1 and the shipped table."""
    library = Library(settings.tables)
    tables = [library.require_of(Table, name) for name in dict.fromkeys((DEFAULT_TABLE, *names))]
    sample = _read_sample(files + sources, sheet, library, ended_early)
    result = calibrate(sample.matches, tables, folds)
    if as_json:
        _print_json(asdict(result) | {"left_out": sample.left_out})
    else:
        click.echo(table_text.calibration(result))


def _read_sample(
    files: Sequence[str], sheet: SheetOptions, library: Library, ended_early: bool
) -> Sample:
    if not files:
        raise click.UsageError("name at least one FILE of results, or - for standard input")
    events = read_events(files, sheet)
    if sheet.season:
        events = [e for e in events if isinstance(e, MatchEvent) and e.season == sheet.season]
        if not events:
            raise NotFound(f"the files have no match of season {sheet.season!r}")
    sample = sample_of(events, library, ended_early)
    for what, count in sample.left_out.items():
        hint = " (--ended-early uses them)" if what == ENDED_EARLY else ""
        click.echo(f"Left out, {what}: {count:,}{hint}", err=True)
    if sample.left_out.get(ENDED_EARLY, 0) > MANY_ENDED_EARLY * len(sample.matches) > 0:
        warn(["if only close matches go the distance, leaving out the rest understates every lead"])
    return sample


def _require_sound(table: Table) -> None:
    if faults := faults_of(table):
        raise BadInput([Problem(table.name, None, fault) for fault in faults])


def _leads(table: Table, rounds_left: int, only: int | None) -> Sequence[int]:
    reach = max(table.margins) * rounds_left
    return range(reach, -reach - 1, -1) if only is None else [only]


def _cell(table: Table, lead: int, rounds_left: int) -> dict[str, float]:
    return {
        "lead": lead,
        "rounds_left": rounds_left,
        "win_probability": table.win_probability(lead, rounds_left),
        "leverage": table.leverage(lead, rounds_left),
    }


def _print_json(value: object) -> None:
    click.echo(orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS))
