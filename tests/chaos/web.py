"""The web server with no workers of its own, so that the rig decides which workers there are."""

import asyncio

from roundcast.processes.lifecycle import run_until_stopped
from roundcast.running.web_server import listen, web_server
from roundcast.service import Service
from roundcast.settings import Settings
from roundcast.streams import wiring
from roundcast.streams.store import Keys


async def main(settings):
    keys, log = Keys(settings.namespace), wiring.open_log(settings)
    service = Service(log, wiring.open_store(settings), wiring.open_views(settings, keys), keys)
    async with web_server(listen(settings), service, settings):
        await asyncio.Future()


run_until_stopped(main(Settings.load()))
