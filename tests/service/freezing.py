"""Keeps a server's rounds from being scored, as a backfill or a lost worker would."""

import json
import os
import signal
from contextlib import contextmanager

import redis


@contextmanager
def frozen_agent(serve):
    with redis.Redis.from_url(serve.redis_url) as client:
        heartbeats = map(json.loads, client.hvals("roundcast:_:workers"))
    agents = [one for one in heartbeats if one["topic"] == "round-results"]
    pid = max(agents, key=lambda one: one["at_ms"])["pid"]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)
