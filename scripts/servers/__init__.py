"""Real Kafka and Redis servers on loopback, for the tests, the benchmarks and the demo."""

from scripts.servers.kafka import Kafka, KafkaCluster
from scripts.servers.process import HOST, Server, free_port
from scripts.servers.redis import Redis, RedisSentinels

__all__ = ["HOST", "Kafka", "KafkaCluster", "Redis", "RedisSentinels", "Server", "free_port"]
