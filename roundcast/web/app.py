"""The web application: every route, in one table."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from roundcast.errors import NotFound
from roundcast.settings import Settings
from roundcast.web.access import check_exposure
from roundcast.web.catalogue import requested_path
from roundcast.web.relay import Relay
from roundcast.web.responses import add_common_headers, errors_as_json, json_response, preflight
from roundcast.web.streaming import Streams
from roundcast.web.writing import MAX_REQUEST_BYTES, Writing

if TYPE_CHECKING:
    from roundcast.service import Service

STATIC = Path(__file__).with_name("static")
# `.` would stop at a line break inside an id.
ANY_PATH = r"{path:[\s\S]+}"


def create_app(service: "Service", settings: Settings) -> web.Application:
    check_exposure(settings)
    relay = Relay(service.watch)
    streams = Streams(relay)
    writing = Writing(service, settings.token)
    app = web.Application(
        middlewares=[preflight, errors_as_json], client_max_size=MAX_REQUEST_BYTES + 1
    )
    app.add_routes(
        [
            web.post("/v1/events", writing.post_events),
            web.get(f"/v1/facts/{ANY_PATH}", writing.get_facts),
            web.get("/v1/stream", streams.many_views, allow_head=False),
            web.get(f"/v1/stream/{ANY_PATH}", streams.one_view, allow_head=False),
            web.get(f"/v1/{ANY_PATH}", partial(_view, service)),
            web.get("/healthz", partial(_health, service)),
            web.get("/metrics", partial(_metrics, service)),
            web.get("/", partial(_page, "index.html")),
            web.get("/console", partial(_page, "console.html")),
            web.static("/static", STATIC),
        ]
    )
    app.on_response_prepare.append(add_common_headers)
    app.on_shutdown.append(streams.end_all)
    app.cleanup_ctx.append(relay.run)
    return app


async def _view(service: "Service", request: web.Request) -> web.Response:
    path = requested_path(request, "/v1/")
    body = await service.view(path)
    if body is None:
        raise NotFound(f"no view at {path}")
    return web.Response(body=body, content_type="application/json")


async def _health(service: "Service", _request: web.Request) -> web.Response:
    health = await service.health()
    return json_response(health.report, status=200 if health.ok else 503)


async def _metrics(service: "Service", _request: web.Request) -> web.Response:
    return web.Response(body=await service.metrics(), headers={"Content-Type": CONTENT_TYPE_LATEST})


async def _page(name: str, _request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "pages" / name)
