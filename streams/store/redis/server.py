"""How to reach Redis, and what to say when that fails."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import redis

from roundcast.errors import Misconfigured, RoundcastError, Unavailable
from roundcast.streams.network import distrust, reason, trust

TIMEOUT_S = 3
CLUSTER = "is a Redis Cluster. Roundcast's scripts span keys, so it needs a single primary"


@dataclass(frozen=True)
class RedisServer:
    url: str = field(repr=False)
    ca: Path | None = None

    def __post_init__(self) -> None:
        # With a bare `/`, `?` or `#`, part of a password would be taken for the address, and shown.
        if not _is_well_formed(self.url):
            raise Misconfigured(
                "--redis must read redis[s]://[USER:PASSWORD@]HOST[:PORT][/DATABASE] or "
                "unix://PATH, with the user and password percent-encoded"
            )

    @property
    def address(self) -> str:
        """Where it is, without the password."""
        parts = urlsplit(self.url)
        return parts.netloc.rpartition("@")[2] or parts.path

    def options(self) -> dict[str, Any]:
        """Arguments for a connection pool. Its connections do not retry: the caller decides."""
        options: dict[str, Any] = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
        if self.ca and self.url.startswith("rediss://"):
            trust(self.ca, "--redis-ca")
            options["ssl_ca_certs"] = str(self.ca)
        return options

    def check(self, info: dict[str, str]) -> None:
        """Refuse a server that cannot keep the guarantees, given its `INFO`."""
        if info.get("cluster_enabled") == "1":
            raise Misconfigured(f"Redis at {self.address} {CLUSTER}")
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
        except (redis.RedisError, OSError) as error:
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> RoundcastError:
        server = f"Redis at {self.address}"
        # Redis quotes the arguments of a command that it does not know, which may be the login.
        said = str(error).partition(", with args")[0]
        match error, error.__cause__ or error.__context__:
            case redis.AuthenticationError(), _:
                return Misconfigured(f"{server} refused the user or password")
            case redis.exceptions.NoPermissionError(), _:
                return Misconfigured(f"{server} does not allow this user enough: {said}")
            case redis.exceptions.AskError() | redis.exceptions.ClusterError(), _:
                return Misconfigured(f"{server} {CLUSTER}")
            case _, ssl.SSLCertVerificationError() as cause:
                return Misconfigured(f"{server} {distrust(cause, '--redis-ca')}")
            case redis.TimeoutError(), _:
                return Unavailable(f"{server} did not answer in time.{self._tls_hint()}")
            case redis.ConnectionError(), ssl.SSLError() | ConnectionResetError():
                return Unavailable(f"{server} closed the connection.{self._tls_hint()}")
            case redis.ConnectionError(), OSError() as cause:
                return Unavailable(f"{server} cannot be reached: {reason(cause)}")
        return Unavailable(f"{server}: {said}")

    def _tls_hint(self) -> str:
        if self.url.startswith("rediss://"):
            return " If it has no TLS, use redis://."
        return " If it needs TLS, use rediss://." if self.url.startswith("redis://") else ""


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        # Unknown options in the query are noticed only here. Nothing connects.
        redis.ConnectionPool.from_url(url).make_connection()
    except (ValueError, TypeError, redis.RedisError):
        return False
    if parts.fragment or "@" in parts.query:
        return False
    database = parts.path.strip("/") or "0"
    return parts.scheme == "unix" or (bool(parts.hostname) and database.isdecimal())
