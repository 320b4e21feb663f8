"""How to reach Redis, and what to say when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import redis

from roundcast.errors import Misconfigured, Unavailable

TIMEOUT_S = 3


@dataclass(frozen=True)
class RedisServer:
    url: str = field(repr=False)
    ca: Path | None = None

    @property
    def address(self) -> str:
        """Where it is, without the password."""
        parts = urlsplit(self.url)
        return parts.netloc.rpartition("@")[2] or parts.path

    def options(self) -> dict[str, Any]:
        """Arguments for a connection pool. Its connections do not retry: the caller decides."""
        options: dict[str, Any] = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
        if self.ca and self.url.startswith("rediss://"):
            options["ssl_ca_certs"] = str(self.ca)
        return options

    def check(self, info: dict[str, str]) -> None:
        """Refuse a server that cannot keep the guarantees, given its `INFO`."""
        if info.get("cluster_enabled") == "1":
            raise Misconfigured(
                f"Redis at {self.address} is a Redis Cluster. Roundcast writes many keys in one "
                "script, so it needs a single primary"
            )
        policy = info.get("maxmemory_policy", "noeviction")
        if policy != "noeviction":
            raise Misconfigured(
                f"Redis at {self.address} evicts keys: set maxmemory-policy to noeviction, "
                f"not {policy}"
            )

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except redis.AuthenticationError:
            raise Misconfigured(f"Redis at {self.address} refused the user or password") from None
        except (redis.RedisError, OSError) as error:
            raise Unavailable(f"Redis at {self.address}: {error}") from None
