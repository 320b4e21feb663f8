"""Time searches and matchups over HTTP, in a pool of 100,000 simulated boxers.

    python -m benchmarks.search

The names are made of only 40 given names and 300 family names, so each word is very common.
`--seasons 1000` adds seasons of 192 fighters each, which a search covers too.
"""

import datetime as dt
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from random import Random
from urllib.parse import quote

import click
import orjson

from benchmarks.boxing_pool import LOAD_PATIENCE_S, PatientServe
from roundcast import client
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.events import BoutCompleted, MatchScheduled, RoundResult
from roundcast.settings import Settings
from roundcast.simulation.names import TEAMS, invent_names

REQUESTS = 40
SEASON_ROUNDS = 96
ROUTES: dict[str, Callable[[str, str], str]] = {
    "One letter": lambda name, _: _search(name[0]),
    "A family name": lambda name, _: _search(name.split()[1]),
    "Two initials": lambda name, _: _search(" ".join(word[0] for word in name.split()[:2])),
    "A whole name": lambda name, _: _search(name),
    "A matchup by names": lambda red, blue: _matchup(red, blue),
    "The same, with a name misspelt": lambda red, blue: _matchup(red, f"{blue}x"),
}


@click.command(help=__doc__)
@click.option("--athletes", default=100_000, show_default=True, type=click.IntRange(100))
@click.option("--seasons", default=0, type=click.IntRange(0))
@click.option("--in-memory", is_flag=True, help="Hide redis-server from the server.")
def main(athletes: int, seasons: int, in_memory: bool) -> None:
    random = Random(1)
    names = invent_names(random, athletes)
    with tempfile.TemporaryDirectory() as folder:
        serve = PatientServe(folder, env=os.environ | {"PATH": folder} if in_memory else None)
        pairs = enumerate(zip(names[::2], names[1::2], strict=False))
        client.publish(Settings(data=serve.data), [_bout(n, *pair) for n, pair in pairs])
        rounds = (event for number in range(seasons) for event in _season(str(number), random))
        client.publish(Settings(data=serve.data), list(rounds))
        with serve:
            serve.wait_until_idle(LOAD_PATIENCE_S)
            click.echo(f"Median and slowest of {REQUESTS} requests, in ms")
            for label, route in ROUTES.items():
                times = [_time(serve, route(*random.sample(names, 2))) for _ in range(REQUESTS)]
                click.echo(f"  {label:32} {statistics.median(times):5.1f} {max(times):5.1f}")


def _bout(number: int, red: str, blue: str) -> BoutCompleted:
    return BoutCompleted(
        sport="boxing",
        pool="pro",
        bout_id=str(number),
        date=dt.date(2020, 1, 1),
        red={"name": red, "id": f"{number}r"},
        blue={"name": blue, "id": f"{number}b"},
        result="red",
    )


def _season(season: str, random: Random) -> Iterator[Event]:
    """One long match in which each fighter has a round, as only their names matter here."""
    home, away = random.sample(TEAMS, 2)
    yield MatchScheduled(season=season, match_id="1", home=home, away=away, rounds=SEASON_ROUNDS)
    names = invent_names(random, 2 * SEASON_ROUNDS)
    for number in range(SEASON_ROUNDS):
        yield RoundResult(
            season=season,
            match_id="1",
            round=number + 1,
            home_fighter=names.pop(),
            away_fighter=names.pop(),
            home_points=1,
            away_points=0,
        )


def _search(text: str) -> str:
    return f"/v1/search?q={quote(text)}"


def _matchup(red: str, blue: str) -> str:
    return f"/v1/boxing/pro/matchups/{paths.join(red, blue)}"


def _time(serve: PatientServe, route: str) -> float:
    started = time.perf_counter()
    status, body = serve.request(route)
    elapsed_ms = 1000 * (time.perf_counter() - started)
    answer = orjson.loads(body)
    assert status == 200, body
    assert answer.get("results") or answer["red"]["known"], body
    return elapsed_ms


if __name__ == "__main__":
    main()
