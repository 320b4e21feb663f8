"""Time how long the leaderboards of a large simulated season take to follow a live round.

    python -m benchmarks.leaderboards

It runs from posting a round to reading it over HTTP. The season is ten usual ones together, with
550 matches and about 1,900 fighters, or with `--long` has 550 matches among the usual 192.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator

import click
import orjson

import roundcast
from benchmarks.boxing_pool import LOAD_PATIENCE_S, PatientServe
from roundcast import client
from roundcast.models.core.event import Event
from roundcast.models.events import MatchScheduled, RoundResult
from roundcast.settings import Settings
from roundcast.simulation.season import simulate_season

SEASON = "seasons/2026"
BOARDS = {"Whole": f"{SEASON}/fighters", "Narrowed": f"{SEASON}/leaderboards/all/male/all/all"}
ROUNDS = 20


@click.command(help=__doc__)
@click.option("--long", "is_long", is_flag=True, help="More matches, and no more fighters.")
def main(is_long: bool) -> None:
    events = simulate_season(1, matches=550) if is_long else list(_ten_leagues())
    live = MatchScheduled(season="2026", match_id="live", home="Home", away="Away", rounds=99)
    with tempfile.TemporaryDirectory() as folder:
        serve = PatientServe(folder)
        client.publish(Settings(data=serve.data), [*events, live])
        with serve:
            serve.wait_until_idle(LOAD_PATIENCE_S)
            click.echo(f"Median and slowest of {ROUNDS} rounds, in s")
            numbers = iter(range(1, 100))
            for label, path in BOARDS.items():
                versions = client.follow(Settings(url=serve.url), path)
                next(versions)
                times = [_time(serve.url, next(numbers), versions) for _ in range(ROUNDS)]
                click.echo(f"  {label:10} {statistics.median(times):5.2f} {max(times):5.2f}")


def _ten_leagues() -> Iterator[Event]:
    for seed in range(10):
        for event in simulate_season(seed):
            apart = {"match_id": f"{seed}-{event.subject}"}
            if isinstance(event, MatchScheduled):
                apart |= {"home": f"{event.home} {seed}", "away": f"{event.away} {seed}"}
            yield event.model_copy(update=apart)


def _time(url: str, number: int, versions: Iterator[bytes]) -> float:
    name = f"Newcomer {number}"
    result = RoundResult(
        season="2026",
        match_id="live",
        round=number,
        home_fighter=name,
        away_fighter="Opponent",
        home_points=number % 2,
        away_points=1 - number % 2,
        gender="male",
    )
    started = time.perf_counter()
    roundcast.publish([result], url=url)
    next(version for version in versions if orjson.dumps(name) in version)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
