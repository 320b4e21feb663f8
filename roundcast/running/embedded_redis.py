"""The Redis that embedded mode starts for itself, on loopback."""

import asyncio
import shutil
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from roundcast.errors import Misconfigured, RoundcastError
from roundcast.processes.child import Child
from roundcast.settings import Settings
from roundcast.streams import wiring

USUAL_PORT = 6380  # Beside a system's own Redis, on 6379.
SNAPSHOT = "views.rdb"
ATTEMPTS = 3


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@asynccontextmanager
async def embedded_redis(
    program: str, folder: Path, port: int | None, holding: Sequence[int]
) -> AsyncIterator[str]:
    """Give its URL once it answers."""
    for attempt in range(ATTEMPTS):
        # Another may take the port just before Redis does. Failing that, blame the snapshot.
        if attempt == ATTEMPTS - 1:
            (folder / SNAPSHOT).unlink(missing_ok=True)
        chosen = _free(port) if port else _free(USUAL_PORT, 0)
        url = f"redis://127.0.0.1:{chosen}"
        async with Child("Redis", _command(program, folder, chosen), holding=holding) as redis:
            if await _has_started(redis, url):
                yield url
                return
    raise Misconfigured(f"{program} did not start: see {folder / 'redis.log'}")


def _command(program: str, folder: Path, port: int) -> list[str]:
    options = {
        "bind": "127.0.0.1",
        "port": str(port),
        "dir": str(folder.resolve()),
        "logfile": "redis.log",
        "loglevel": "warning",
        # The snapshot only saves replaying the log, so failing to write it must stop nothing.
        "dbfilename": SNAPSHOT,
        "save": "300 1",
        "stop-writes-on-bgsave-error": "no",
    }
    return [program, *(word for name, value in options.items() for word in (f"--{name}", value))]


async def _has_started(redis: Child, url: str) -> bool:
    """Wait until this very process answers, with its snapshot loaded, or has ended."""
    pid = redis.pid
    with closing(wiring.open_store(Settings(redis=url))) as store:
        while pid is not None and redis.pid == pid:
            with suppress(RoundcastError):
                info = store.info()
                if info["process_id"] == str(pid) and info["loading"] == "0":
                    return True
            await asyncio.sleep(0.01)
    return False


def _free(*ports: int) -> int:
    for port in ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    raise Misconfigured(f"port {ports[0]} is in use: choose another with --redis-port")
