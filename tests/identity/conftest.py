import uuid

import pytest

from tests.harness import Serve


@pytest.fixture(scope="module", params=["embedded", "kafka"])
def serve(request, tmp_path_factory):
    options = ["--token", "secret"]
    if request.param == "kafka":
        kafka, redis = map(request.getfixturevalue, ["kafka", "redis_server"])
        namespace = f"test-{uuid.uuid4().hex[:12]}"
        options += ["--kafka", kafka.address, "--redis", redis.url, "--namespace", namespace]
    with Serve(tmp_path_factory.mktemp("identity"), *options) as server:
        yield server
