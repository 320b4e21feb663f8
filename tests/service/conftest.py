import pytest


@pytest.fixture
def on_kafka(kafka, redis_server, namespace):
    """The options for a service of this test's own, on the shared servers."""
    return ["--kafka", kafka.address, "--redis", redis_server.url, "--namespace", namespace]
