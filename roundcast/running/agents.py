"""Runs the Faust app in this process."""

import os
from collections.abc import Sequence

from roundcast.models.core.topics import Topic
from roundcast.settings import Settings
from roundcast.streams.store import Store


async def run_agents(
    settings: Settings, only: Sequence[Topic] | None = None, store: Store | None = None
) -> None:
    """Score until cancelled. Only a process that scores loads Faust."""
    os.environ.update(settings.as_environment())  # Where the app looks, as it is imported.
    from roundcast.streams.app import app

    await app.run(only, store)
