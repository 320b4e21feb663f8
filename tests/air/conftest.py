import uuid

import pytest

from tests.air.fight_night import Bout, Match
from tests.harness import Serve


@pytest.fixture(scope="package")
def images(tmp_path_factory):
    """The server's folder of logos and headshots."""
    return tmp_path_factory.mktemp("images")


@pytest.fixture(scope="package")
def serve(tmp_path_factory, images):
    with Serve(tmp_path_factory.mktemp("air"), "--images", images) as server:
        # It answers a moment before `status` says so, and until then every feed is stale.
        server.wait_for("status", lambda status: status["state"] == "live")
        yield server


@pytest.fixture
def season():
    return f"s-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def channel():
    return f"c-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def match(serve, season):
    """Phoenix against Boston over 24 rounds, scheduled in a season of its own."""
    return Match(serve, season).schedule()


@pytest.fixture
def bout(serve, season):
    """The first of a card of its own, still to be scheduled."""
    return Bout(serve, season)


@pytest.fixture
def page(browser):
    """A 1920 × 1080 page. A script's uncaught error fails the test."""
    errors = []
    context = browser.new_context(viewport={"width": 1920, "height": 1080})
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors
