"""From settings to the rules, the log and the store. Each loads its libraries only when asked."""

from __future__ import annotations

import datetime as dt
from typing import TYPE_CHECKING

from roundcast.data_folder import DataFolder, Running
from roundcast.errors import Misconfigured, Unavailable
from roundcast.settings import Settings

if TYPE_CHECKING:
    from roundcast.models.scoring import Rules
    from roundcast.streams.log import Log
    from roundcast.streams.redis_client import RedisServer
    from roundcast.streams.redis_store import RedisStore


def load_rules(settings: Settings, as_of: dt.date | None = None) -> Rules:
    from roundcast.models.scoring import Rules
    from roundcast.parameter_file import load_parameters
    from roundcast.wp_tables.library import Library

    return Rules(Library(settings.tables), load_parameters(settings.params), as_of)


def open_log(settings: Settings) -> Log:
    if not settings.kafka:
        from roundcast.streams.sqlite_log import SqliteLog

        return SqliteLog(DataFolder(settings.data).log)

    from roundcast.streams.kafka_client import Cluster
    from roundcast.streams.kafka_log import KafkaLog

    cluster = Cluster(
        settings.kafka,
        settings.kafka_security,
        settings.kafka_mechanism,
        settings.kafka_username,
        settings.kafka_password,
        settings.kafka_ca,
    )
    return KafkaLog(cluster, settings.partitions, settings.replication)


def embedded_server(settings: Settings) -> Running | None:
    """The server that is running on the data folder, unless Kafka was named."""
    return None if settings.kafka else DataFolder(settings.data).running()


def redis_url(settings: Settings) -> str | None:
    """The Redis that was named, else that of the embedded server which is running."""
    if settings.redis:
        return settings.redis
    running = embedded_server(settings)
    return running.redis if running else None


def redis_server(settings: Settings) -> RedisServer:
    from roundcast.streams.redis_client import RedisServer

    if url := redis_url(settings):
        return RedisServer(url, settings.redis_ca)
    if settings.kafka:
        raise Misconfigured("--kafka needs --redis URL beside it, for the views")
    if embedded_server(settings):
        raise Misconfigured(f"the server on {settings.data} has no Redis of its own: give --redis")
    raise Unavailable(
        f"no server is running on {settings.data}: start `roundcast serve`, "
        "or point to one with --data or --redis"
    )


def open_store(settings: Settings) -> RedisStore:
    from roundcast.streams.redis_store import RedisStore

    return RedisStore(redis_server(settings))
