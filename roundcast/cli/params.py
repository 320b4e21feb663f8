"""`roundcast params`."""

import click

from roundcast.cli.options import with_settings
from roundcast.parameter_file import as_toml, load_parameters
from roundcast.settings import Settings


@click.command("params")
@with_settings("params")
def command(settings: Settings) -> None:
    """Print the boxing and MMA parameters as TOML, ready to edit.

    These are the defaults. With --params, the file is checked and its values are laid over them.
    """
    click.echo(as_toml(load_parameters(settings.params)), nl=False)
