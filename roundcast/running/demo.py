"""A feed of simulated results, and a terminal overlay that reads them back as views."""

import asyncio
import json
import time
from collections.abc import Sequence
from itertools import count

import click

from roundcast import client
from roundcast.errors import Unavailable
from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.unit import View
from roundcast.models.events import RoundResult
from roundcast.settings import Settings
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.mma import simulate_mma
from roundcast.simulation.season import simulate_season
from roundcast.streams.store import Keys

NAME = "demo"
PATIENCE_S = 60
BAR_WIDTH = 20
HIGH_LEVERAGE = 2


class Demo:
    """Reaches the server as any feed would, at `settings.url`."""

    def __init__(self, settings: Settings, redis: str | None, seed: int, pace_s: float) -> None:
        self._settings = settings
        self._redis = redis
        self._seed = seed
        self._pace_s = pace_s

    async def load_careers(self) -> None:
        bouts = [*simulate_boxing(self._seed, NAME), *simulate_mma(self._seed, NAME)]
        await self._publish(bouts)
        click.echo(f"Loaded {len(bouts):,} simulated boxing and MMA bouts. All names are invented.")

    async def play_season(self) -> None:
        number, season = await self._unused_season()
        events = simulate_season(self._seed + number - 1, season)
        final = events[-1].subject
        live = [e for e in events if e.subject == final and isinstance(e, RoundResult)]
        await self._publish(events[: -len(live)])
        path = paths.join("seasons", season, "matches", final)
        match = await self._match(path, rounds=0)
        click.echo(
            f"Loaded {len({e.subject for e in events}) - 1} simulated matches. Now the final."
        )
        self._say_where(path)
        click.secho(f"{match['home']} v {match['away']}", bold=True)
        click.secho(
            f"Round  Score  {'Home win probability':<{BAR_WIDTH + 5}}    WPA  Leverage", dim=True
        )
        for played, result in enumerate(live, 1):
            await asyncio.sleep(self._pace_s)
            await self._publish([result])
            match = await self._match(path, rounds=played)
            click.echo(_line(match["timeline"][played - 1]))
        scores = sorted((match["home_score"], match["away_score"]), reverse=True)
        click.secho(
            f"{match.get(match['winner'], 'Nobody')} win, {scores[0]}-{scores[1]}.\n", bold=True
        )

    def _say_where(self, path: str) -> None:
        url = self._settings.url
        places = {
            "Pages": f"{url}/",
            "Overlay": f"{url}/overlays/bug   (a browser source in OBS, 1920x1080)",
            "Console": f"{url}/console",
            "JSON": f"{url}/v1/{path}",
            "Command": f"roundcast show {path} --url {url}",
        }
        if self._redis:
            key = Keys(self._settings.namespace).view(path)
            places["Redis"] = f"redis-cli -u {self._redis} SUBSCRIBE {key}"
        click.echo("".join(f"\n  {name:<9}{place}" for name, place in places.items()) + "\n")

    async def _unused_season(self) -> tuple[int, str]:
        """A log that is kept may hold an earlier demo, whose final is over."""
        for number in count(1):
            season = NAME if number == 1 else f"{NAME}-{number}"
            if await self._read(paths.join("seasons", season, "matches")) is None:
                break
        return number, season

    async def _publish(self, events: Sequence[Event]) -> None:
        await asyncio.to_thread(client.publish, self._settings, events)

    async def _read(self, path: str) -> View | None:
        deadline = time.monotonic() + PATIENCE_S
        while True:
            try:
                body = await asyncio.to_thread(client.read_view, self._settings, path)
                return json.loads(body) if body else None
            except Unavailable:  # A log that was kept may still be filling Redis.
                if time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.1)

    async def _match(self, path: str, rounds: int) -> View:
        for _ in range(PATIENCE_S * 50):
            if (view := await self._read(path)) and len(view["timeline"]) >= rounds:
                return view
            await asyncio.sleep(0.02)
        raise Unavailable(f"{path} was not scored: see {self._settings.url}/healthz")


def _line(row: View) -> str:
    filled = round(row["home_wp_after"] * BAR_WIDTH)
    bar = click.style("█" * filled, fg="red") + click.style("░" * (BAR_WIDTH - filled), fg="blue")
    side = "home" if row["home_wpa"] >= 0 else "away"
    wpa, fighter = row[f"{side}_wpa"], row[f"{side}_fighter"]
    leverage = click.style(f"{row['leverage']:8.1f}", bold=row["leverage"] >= HIGH_LEVERAGE)
    return (
        f"{row['round']:>5}  {row['home_score']:>2}-{row['away_score']:<2}  {bar} "
        f"{row['home_wp_after']:4.0%}  {wpa:+.2f}  {leverage}  {fighter}"
    )
