"""How to reach Redis, directly or by way of its sentinels."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import redis
import redis.asyncio

from roundcast.errors import Misconfigured
from roundcast.streams.network import trust
from roundcast.streams.store.redis import sentinel
from roundcast.streams.store.redis.failures import CLUSTER, explain
from roundcast.streams.store.redis.url import database_of, read_url

TIMEOUT_S = 3
READ_CONNECTIONS = 8


@dataclass(frozen=True)
class RedisServer:
    """Its connections do not retry: the caller decides. Each time they connect to the primary."""

    url: str = field(repr=False)
    ca: Path | None = None

    def __post_init__(self) -> None:
        read_url(self.url)

    @property
    def address(self) -> str:
        """Where it or its sentinels are, without the password."""
        parts = urlsplit(self.url)
        return parts.netloc.rpartition("@")[2] or parts.path

    @property
    def database(self) -> int:
        return database_of(self.url)

    def connection(self) -> Any:
        """A bare blocking connection, which connects when it first sends."""
        return self._pool(redis.ConnectionPool, protocol=2).make_connection()

    def async_client(self) -> redis.asyncio.Redis:
        """For reads. `aclose` closes its connections."""
        limits = {"max_connections": READ_CONNECTIONS, "timeout": TIMEOUT_S}
        pool = self._pool(redis.asyncio.BlockingConnectionPool, **limits)
        return redis.asyncio.Redis.from_pool(pool)

    def async_connection(self) -> Any:
        """For subscribing. It notices a failover when it sends, so it must send now and then."""
        pool = self._pool(redis.asyncio.ConnectionPool, protocol=3, socket_timeout=2 * TIMEOUT_S)
        return pool.make_connection()

    def check(self, info: dict[str, str]) -> None:
        """Refuse a server that cannot keep the guarantees, given its `INFO`."""
        if info.get("cluster_enabled") == "1":
            raise Misconfigured(f"{self._name} {CLUSTER}")
        policy = info.get("maxmemory_policy", "noeviction")
        if policy != "noeviction":
            raise Misconfigured(
                f"{self._name} evicts keys: set maxmemory-policy to noeviction, not {policy}"
            )

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (redis.RedisError, OSError) as error:
            raise explain(error, self._name, self._scheme) from None

    @property
    def _scheme(self) -> str:
        return urlsplit(self.url).scheme

    @property
    def _name(self) -> str:
        return f"Redis {'behind Sentinel ' if self.has_sentinels else ''}at {self.address}"

    @property
    def has_sentinels(self) -> bool:
        return self._scheme.endswith("+sentinel")

    @property
    def _has_tls(self) -> bool:
        return self._scheme.startswith("rediss")

    def _tls_options(self) -> dict[str, Any]:
        if not (self.ca and self._has_tls):
            return {}
        trust(self.ca, "--redis-ca")
        return {"ssl_ca_certs": str(self.ca)}

    def _pool(self, kind: Any, **options: Any) -> Any:
        timeouts = {"socket_timeout": TIMEOUT_S, "socket_connect_timeout": TIMEOUT_S}
        options = timeouts | self._tls_options() | options
        if not self.has_sentinels:
            return kind.from_url(self.url, **options)
        following: type
        if kind is redis.ConnectionPool:
            following = sentinel.FollowingWithTls if self._has_tls else sentinel.Following
        else:
            following = sentinel.AsyncFollowingWithTls if self._has_tls else sentinel.AsyncFollowing
        return kind(connection_class=following, **self._sentinel_options, **options)

    @cached_property
    def _sentinel_options(self) -> dict[str, Any]:
        url, name = read_url(self.url), f"Redis Sentinel at {self.address}"
        assert url
        sentinels = sentinel.Sentinels(url, name, self._scheme, self._tls_options())
        return {"sentinels": sentinels, **url.primary_options}
