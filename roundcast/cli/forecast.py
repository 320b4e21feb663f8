"""`roundcast forecast`: a matchup's chances and its tale of the tape."""

import datetime as dt

import click
import orjson

from roundcast import client
from roundcast.cli.forecast_text import print_matchup
from roundcast.cli.selection import Selection, with_selection
from roundcast.cli.sources import warn
from roundcast.models.careers import Matchup
from roundcast.models.questions import MatchupQuestion
from roundcast.safe_text import terminal_safe


@click.command("forecast")
@click.argument("pool", metavar="SPORT/POOL")
@click.argument("red")
@click.argument("blue")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The day of the bout. Later bouts are left out. Default: today.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the whole matchup as JSON.")
@with_selection
def command(
    selection: Selection, pool: str, red: str, blue: str, date: dt.datetime | None, as_json: bool
) -> None:
    """Forecast a bout between two athletes of a pool, such as mma/ufc.

    RED and BLUE are ids or whole names. Any other is taken for a debutant, with a warning.
    """
    question = MatchupQuestion.of(pool, red, blue, date.date() if date else None)
    if selection.is_live:
        matchup = _ask(selection, question)
    else:
        matchup = selection.folded(question.pool).matchup(question)
    warn(map(terminal_safe, matchup["warnings"]))
    if as_json:
        click.echo(orjson.dumps(matchup))
    else:
        print_matchup(matchup)


def _ask(selection: Selection, question: MatchupQuestion) -> Matchup:
    matchup: Matchup = orjson.loads(client.read_matchup(selection.settings, question))
    status = selection.source("status").view("status")
    if (state := status["state"] if status else "not running") != "live":
        warn([f"the service is {state}, so the careers may be out of date"])
    return matchup
