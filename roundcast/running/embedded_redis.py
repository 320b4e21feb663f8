"""The Redis that embedded mode starts for itself, on loopback."""

import asyncio
import shutil
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from roundcast.errors import Misconfigured, Unavailable
from roundcast.running.child import Child
from roundcast.streams.redis_client import RedisServer
from roundcast.streams.redis_store import RedisStore

USUAL_PORT = 6380  # Beside a system's own Redis, on 6379.
SNAPSHOT = "views.rdb"
START_S = 5


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


@asynccontextmanager
async def embedded_redis(
    program: str, folder: Path, port: int | None, holding: Sequence[int]
) -> AsyncIterator[str]:
    """Give its URL once it answers."""
    port = _free(port) if port else _free(USUAL_PORT, 0)
    url = f"redis://127.0.0.1:{port}"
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
    command = [program, *(word for name, value in options.items() for word in (f"--{name}", value))]
    for _attempt in ("from the snapshot", "empty"):
        async with Child("Redis", command, holding=holding):
            if await _answers(url):
                yield url
                return
        (folder / SNAPSHOT).unlink(missing_ok=True)
    raise Misconfigured(f"{program} did not start: see {folder / 'redis.log'}")


async def _answers(url: str) -> bool:
    clock = asyncio.get_running_loop().time
    deadline = clock() + START_S
    with closing(RedisStore(RedisServer(url))) as store:
        while clock() < deadline:
            try:
                store.run([("TIME",)])
            except Unavailable as error:
                if "loading" in str(error).lower():
                    deadline = clock() + START_S
                await asyncio.sleep(0.02)
            else:
                return True
    return False


def _free(*ports: int) -> int:
    for port in ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    raise Misconfigured(f"port {ports[0]} is in use: choose another with --redis-port")
