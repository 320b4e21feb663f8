"""What `--redis` says. A URL that could be misread is refused, and never shown."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

import redis
from redis.connection import parse_url

from roundcast.errors import Misconfigured

SENTINEL_PORT = 26379
SENTINEL_LOGIN = {"sentinel_username": "username", "sentinel_password": "password"}
DIRECT_FORM = "redis[s]://[USER:PASSWORD@]HOST[:PORT][/DATABASE] or unix://PATH"
SENTINEL_FORM = (
    "redis[s]+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]]/SERVICE[/DATABASE]"
    "[?sentinel_username=USER&sentinel_password=PASSWORD]"
)

Address = tuple[str, int]


@dataclass(frozen=True)
class SentinelUrl:
    addresses: list[Address]
    service: str
    sentinel_login: dict[str, str] = field(repr=False)
    primary_options: dict[str, Any] = field(repr=False)


def read_url(url: str) -> SentinelUrl | None:
    """The sentinels that it names, if any."""
    has_sentinels = url.partition("://")[0].endswith("+sentinel")
    try:
        parts = urlsplit(url)
        # With a bare `/`, `?` or `#`, part of a password would be taken for the address, and shown.
        if parts.fragment or "@" in parts.query:
            raise ValueError
        if has_sentinels:
            return _read_sentinels(parts)
        _check_direct(url, parts)
    except (ValueError, TypeError, KeyError, redis.RedisError):
        form = SENTINEL_FORM if has_sentinels else DIRECT_FORM
        raise Misconfigured(
            f"--redis must read {form}, with the user and password percent-encoded"
        ) from None
    return None


def database_of(url: str) -> int:
    sentinels = read_url(url)
    options = sentinels.primary_options if sentinels else parse_url(url)  # type: ignore[no-untyped-call]
    return int(options.get("db", 0))


def _check_direct(url: str, parts: SplitResult) -> None:
    # Unknown options in the query are noticed only here. Nothing connects.
    redis.ConnectionPool.from_url(url).make_connection()
    database = parts.path.strip("/") or "0"
    if parts.scheme != "unix" and not (parts.hostname and database.isdecimal()):
        raise ValueError


def _read_sentinels(parts: SplitResult) -> SentinelUrl:
    service, _, database = parts.path.strip("/").partition("/")
    if not service or "@" in service or not (database or "0").isdecimal():
        raise ValueError
    addresses = [_address(one) for one in parts.netloc.rpartition("@")[2].split(",")]
    # A `+` in a password is no space.
    query = parse_qsl(parts.query.replace("+", "%2B"), strict_parsing=True)
    primary = {
        "username": unquote(parts.username or "") or None,
        "password": unquote(parts.password or "") or None,
        "db": int(database or 0),
    }
    login = {SENTINEL_LOGIN[name]: value for name, value in query}
    return SentinelUrl(addresses, unquote(service), login, primary)


def _address(text: str) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or SENTINEL_PORT
