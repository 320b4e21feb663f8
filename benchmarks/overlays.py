"""Hold many overlays on one embedded server, and time a round from publish to the last of them.

    python -m benchmarks.overlays

Each round corrects the last of 24, so every message is a whole match. Stalled overlays never read.
The clients share this one process and the server's machine, and their time is in the figures.
"""

import asyncio
import re
import resource
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack

import aiohttp
import click

from tests.harness import Serve

MATCH = {"season": "2026", "match_id": "1"}
ROUTE = "/v1/stream?view=live/match"
ROUNDS = 24
WARM_UP_ROUNDS = 10
PATIENCE_S = 60
LAST_REVISION = re.compile(rf'"round":{ROUNDS},"revision":(\d+)')
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)

Arrivals = asyncio.Queue[tuple[int, float]]


def result(number: int, revision: int = 1) -> dict[str, object]:
    return MATCH | {
        "type": "round_result",
        "round": number,
        "revision": revision,
        "home_fighter": f"Home Fighter {number}",
        "away_fighter": f"Away Fighter {number}",
        "home_points": (number + revision) % 2,
        "away_points": (number + revision + 1) % 2,
    }


async def messages(session: aiohttp.ClientSession, transport: str) -> AsyncIterator[str]:
    if transport == "websocket":
        async with session.ws_connect(ROUTE) as connection:
            async for message in connection:
                yield message.data
    else:
        async with session.get(ROUTE) as response:
            async for line in response.content:
                yield line.decode()


async def overlay(session: aiohttp.ClientSession, transport: str, arrivals: Arrivals) -> None:
    async for message in messages(session, transport):
        if found := LAST_REVISION.search(message):
            arrivals.put_nowait((int(found[1]), time.perf_counter()))


def stalled_overlay(port: int, transport: str) -> socket.socket:
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", port))
    upgrade = UPGRADE if transport == "websocket" else ""
    connection.sendall(f"GET {ROUTE} HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n".encode())
    return connection


async def last_arrival(arrivals: Arrivals, revision: int, readers: int) -> float:
    async with asyncio.timeout(PATIENCE_S):
        arrived = [await arrivals.get() for _ in range(readers)]
    if any(seen != revision for seen, _ in arrived):
        raise click.ClickException(f"an overlay missed revision {revision}, or got it twice")
    return arrived[-1][1]


def resident_mb(serve: Serve) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(serve.process.pid)])) / 1024


async def play(serve: Serve, readers: int, rounds: int, transport: str) -> list[float]:
    arrivals: Arrivals = asyncio.Queue()
    delays = []
    async with aiohttp.ClientSession(
        serve.url, connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout()
    ) as session:
        tasks = [asyncio.create_task(overlay(session, transport, arrivals)) for _ in range(readers)]
        await last_arrival(arrivals, 1, readers)
        for played in range(-WARM_UP_ROUNDS, rounds):
            revision = played + WARM_UP_ROUNDS + 2
            published = time.perf_counter()
            await session.post("/v1/events", json=result(ROUNDS, revision), raise_for_status=True)
            delays.append(await last_arrival(arrivals, revision, readers) - published)
            if played >= 0 and (played + 1) % max(rounds // 4, 1) == 0:
                click.echo(f"memory after {played + 1} rounds: {resident_mb(serve):.1f} MB")
            await asyncio.sleep(0.1)
        for task in tasks:
            task.cancel()
    return delays[WARM_UP_ROUNDS:]


@click.command(help=__doc__)
@click.option("--overlays", default=1000, show_default=True)
@click.option("--stalled", default=100, show_default=True, help="How many of them never read.")
@click.option("--rounds", type=click.IntRange(2), default=200, show_default=True)
@click.option("--transport", type=click.Choice(["websocket", "sse"]), default="websocket")
def main(overlays: int, stalled: int, rounds: int, transport: str) -> None:
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, overlays + 256), most))
    with tempfile.TemporaryDirectory() as folder, Serve(folder) as serve, ExitStack() as sockets:
        schedule = {"type": "match_scheduled", "home": "Home", "away": "Away", "rounds": ROUNDS + 1}
        serve.publish(MATCH | schedule, *map(result, range(1, ROUNDS + 1)))
        serve.wait_for("live/match", lambda match: len(match["timeline"]) == ROUNDS)
        size = len(serve.request("/v1/live/match")[1])
        click.echo(f"{overlays} overlays by {transport}, {stalled} stalled; {size:,} bytes a view")
        click.echo(f"memory with no overlay: {resident_mb(serve):.1f} MB")
        for _ in range(stalled):
            sockets.enter_context(stalled_overlay(serve.port, transport))
        delays = asyncio.run(play(serve, overlays - stalled, rounds, transport))
    cuts = statistics.quantiles([1000 * delay for delay in delays], n=100, method="inclusive")
    click.echo(
        f"publish to the last overlay: median {cuts[49]:.0f} ms, "
        f"99th percentile {cuts[98]:.0f} ms, worst {1000 * max(delays):.0f} ms"
    )


if __name__ == "__main__":
    main()
