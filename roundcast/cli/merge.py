"""`roundcast merge`"""

import click

from roundcast import client
from roundcast.analysis.live import Live
from roundcast.analysis.lookup import find
from roundcast.analysis.source import View
from roundcast.cli.options import SERVERS, with_settings
from roundcast.cli.sources import warn
from roundcast.errors import NotFound
from roundcast.models.core import paths
from roundcast.models.core.names import name_key
from roundcast.models.doubts import merge_event
from roundcast.models.events import PEOPLE, BoutCompleted, PersonMerged, RoundResult
from roundcast.models.questions import people_aggregate
from roundcast.safe_text import terminal_safe
from roundcast.settings import Settings


@click.command("merge")
@click.argument("place", metavar="POOL|SEASON")
@click.argument("name")
@click.option("--into", metavar="NAME", help="The person who stays, by name or id.")
@click.option("--undo", is_flag=True, help="Make NAME a person of their own again.")
@with_settings("url", "token", *SERVERS)
def command(place: str, name: str, into: str | None, undo: bool, settings: Settings) -> None:
    """Say that two athletes, or two fighters, are one person. It covers later results too.

    \b
      roundcast merge mma/pro "Rey Villalobo" --into "Rey Villalobos"
      roundcast merge seasons/2026 ana-nunes --into ana-núñez
      roundcast merge mma/pro "Rey Villalobo" --undo
    """
    if undo == bool(into):
        raise click.UsageError("give --into NAME, or --undo")
    aggregate = people_aggregate(place)
    facts = client.latest_facts(settings, {aggregate: [PEOPLE]})
    merges = {fact.id: fact for fact in facts if isinstance(fact, PersonMerged)}
    if into:
        merged, stays = _person(settings, aggregate, name), _person(settings, aggregate, into)
        if merged["id"] == stays["id"]:
            raise click.ClickException(terminal_safe(f"both are {_described(stays)} already"))
        ids, news = (
            (merged["id"], stays["id"]),
            f"Merged {_described(merged)} into {_described(stays)}.",
        )
    else:
        done = [one.id for one in merges.values() if one.into]
        found = [name] if name in done else _merged_as(settings, aggregate, name, done)
        if len(found) != 1:
            raise NotFound(
                f"give one of the ids that are merged in {aggregate}: {', '.join(done) or 'none'}"
            )
        ids, news = (found[0], None), f"{found[0]} is a person of their own again."
    revision = merges[ids[0]].revision + 1 if ids[0] in merges else 1
    warn(client.publish(settings, [merge_event(aggregate, ids[0], ids[1], revision)]))
    click.echo(terminal_safe(news))


def _merged_as(settings: Settings, aggregate: str, name: str, ids: list[str]) -> list[str]:
    """Those of the ids that were sent with this name, or made from it."""
    sent = [(one, one) for one in ids]
    for fact in client.latest_facts(settings, {aggregate: None}):
        if isinstance(fact, BoutCompleted):
            sent += [(corner.name, corner.athlete_id) for corner in (fact.red, fact.blue)]
        elif isinstance(fact, RoundResult):
            sent.append((fact.home_fighter or "", fact.home_fighter_id or ""))
            sent.append((fact.away_fighter or "", fact.away_fighter_id or ""))
    return sorted({one for called, one in sent if name_key(called) == name_key(name)} & set(ids))


def _person(settings: Settings, aggregate: str, typed: str) -> View:
    """Only by an id or a whole name. A guess would put bouts on a stranger's record."""
    folder = "fighters" if aggregate.startswith("seasons/") else "athletes"
    service, path = Live(settings), f"{aggregate}/{folder}/{paths.encode(typed)}"
    if person := service.view(path):
        return person
    _, person = find(service, path)
    if name_key(person["name"]) != name_key(typed):
        raise NotFound(
            f"{aggregate} has nobody named {typed!r}. Did you mean {_described(person)}?"
        )
    return person


def _described(person: View) -> str:
    record = "{wins}-{losses}-{draws}".format_map(person["record"])
    return f"{person['name']} (id {person['id']}, {record})"
