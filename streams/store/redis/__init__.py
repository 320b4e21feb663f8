"""The store on Redis."""

from roundcast.streams.store.redis.server import RedisServer
from roundcast.streams.store.redis.store import RedisStore
from roundcast.streams.store.redis.views import RedisViews, follow_key

__all__ = ["RedisServer", "RedisStore", "RedisViews", "follow_key"]
