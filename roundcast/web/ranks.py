"""An athlete's ranks. One bout can move everybody's, so they are counted on request."""

from aiohttp import web

from roundcast.models.core import paths
from roundcast.service import Service
from roundcast.web.delay import read_delay
from roundcast.web.responses import json_response

RANKS_ROUTE = "/v1/{sport:boxing|mma}/{pool:[^/]+}/athletes/{athlete_id:[^/]+}/ranks"


async def get_ranks(service: Service, request: web.Request) -> web.Response:
    if read_delay(request):
        raise web.HTTPBadRequest(text="an athlete's ranks cannot be delayed: read a ranking")
    _, sport, pool, _, athlete_id, _ = paths.split(request.rel_url.raw_path)
    return json_response(await service.ranks(paths.join(sport, pool), athlete_id))
