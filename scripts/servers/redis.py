"""Redis: alone, or with a replica and a sentinel."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

import redis

from scripts import programs
from scripts.servers.process import HOST, START_SECONDS, Server

SERVICE = "scores"
DOWN_AFTER_MS = 2000
FAILOVER_TIMEOUT_MS = 5000


class Redis(Server):
    """Redis, which saves its data on `stop` and loses what was written since on `kill`.

    `settings` are lines of redis.conf, such as `{"maxmemory-policy": "allkeys-lru"}` or
    `{"user overlay": "on >secret ~* +get"}`, and are read again at each start.
    """

    ready_line = "Ready to accept connections"

    def __init__(self, folder: Path, settings: Mapping[str, object] | None = None) -> None:
        super().__init__(folder)
        self.url = f"redis://{HOST}:{self.port}"
        self.settings: dict[str, object] = {
            "bind": HOST,
            "port": self.port,
            "save": "86400 1",
            **(settings or {}),
        }

    def prepare(self) -> list[str]:
        config = self.folder / "redis.conf"
        config.write_text("".join(f"{name} {value}\n" for name, value in self.settings.items()))
        return [programs.redis_server(), str(config), "--dir", str(self.folder)]


class Sentinel(Redis):
    """Watches one primary, and needs no other sentinel's vote to replace it."""

    ready_line = "+monitor"

    def __init__(self, folder: Path, primary: Redis) -> None:
        settings = {
            "sentinel monitor": f"{SERVICE} {HOST} {primary.port} 1",
            "sentinel down-after-milliseconds": f"{SERVICE} {DOWN_AFTER_MS}",
            "sentinel failover-timeout": f"{SERVICE} {FAILOVER_TIMEOUT_MS}",
        }
        super().__init__(folder, settings)
        del self.settings["save"]

    def prepare(self) -> list[str]:
        return [*super().prepare(), "--sentinel"]

    def ask(self, question: str) -> Any:
        with redis.Redis.from_url(self.url, protocol=2) as client:
            return client.execute_command(f"SENTINEL {question}", SERVICE)


class RedisSentinels:
    """A primary, its replica and a sentinel. `url` is what `--redis` takes."""

    def __init__(self, folder: Path) -> None:
        at_once = {"repl-diskless-sync-delay": 0}
        self.nodes = [Redis(folder / name, at_once) for name in ("first", "second")]
        self.sentinel = Sentinel(folder / "sentinel", self.nodes[0])
        self.url = f"redis+sentinel://{HOST}:{self.sentinel.port}/{SERVICE}"

    @property
    def primary(self) -> Redis:
        port = self.sentinel.ask("MASTER")["port"]
        return next(node for node in self.nodes if node.port == port)

    @property
    def primary_url(self) -> str:
        return self.primary.url

    def start(self) -> None:
        """Return once a failover could succeed."""
        first, second = self.nodes
        try:
            first.start()
            _start_replica(second, first)
            self.sentinel.start()
            _wait_until(self._has_candidate, "the sentinel found no replica")
        except BaseException:
            self.kill()
            raise

    def fail_over(self) -> None:
        """Crash the primary, and bring it back as a replica of the one that takes its place."""
        _wait_until(self._has_candidate, "the sentinel found no replica")
        old = self.primary
        old.kill()
        _wait_until(lambda: self.primary is not old, "the replica was not promoted")
        _start_replica(old, self.primary)

    def switch_over(self) -> None:
        """Promote the replica. The old primary stays up, and is demoted some seconds later."""
        _wait_until(self._has_candidate, "the sentinel found no replica")
        old = self.primary
        self.sentinel.ask("FAILOVER")
        _wait_until(lambda: self.primary is not old, "the replica was not promoted")

    def kill(self) -> None:
        for server in (self.sentinel, *self.nodes):
            server.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def _has_candidate(self) -> bool:
        return any(
            replica["flags"] == "slave" and replica["master-link-status"] == "ok"
            for replica in self.sentinel.ask("SLAVES")
        )


def _start_replica(replica: Redis, primary: Redis) -> None:
    replica.settings["replicaof"] = f"{HOST} {primary.port}"
    replica.start()
    del replica.settings["replicaof"]  # By its next start it may be the primary.
    with redis.Redis.from_url(replica.url) as client:
        _wait_until(
            lambda: client.info("replication").get("master_link_status") == "up",
            "the replica did not catch up",
        )


def _wait_until(condition: Callable[[], bool], failure: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise RuntimeError(failure)
        time.sleep(0.05)
