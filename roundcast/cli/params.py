"""`roundcast params`."""

import textwrap

import click
import tomlkit
from pydantic import BaseModel
from tomlkit.items import Table

from roundcast.cli.options import with_settings
from roundcast.parameter_file import FORMAT_VERSION, load_parameters
from roundcast.settings import Settings

COMMENT_WIDTH = 98


@click.command("params")
@with_settings("params")
def command(settings: Settings) -> None:
    """Print the boxing and MMA parameters as TOML, ready to edit.

    These are the defaults. With --params, the file is checked and its values are laid over them.
    """
    file = tomlkit.table()
    _comment(
        file, "Roundcast's career parameters. Keep only those that you change, under their tables."
    )
    file.add("format_version", FORMAT_VERSION)
    click.echo(tomlkit.dumps(_fill(file, load_parameters(settings.params))), nl=False)


def _fill(table: Table, group: BaseModel) -> Table:
    """Adds each of the group's parameters under its meaning."""
    for key, value in group:
        if isinstance(value, BaseModel):
            inner = tomlkit.table()
            _comment(inner, type(value).__doc__)
            table.add(key, _fill(inner.add(tomlkit.nl()), value))
        else:
            _comment(table, type(group).model_fields[key].description)
            table.add(key, value)
    return table


def _comment(table: Table, text: str | None) -> None:
    for line in textwrap.wrap(" ".join((text or "").split()), COMMENT_WIDTH):
        table.add(tomlkit.comment(line))
