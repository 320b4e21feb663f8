"""The pages for people, and the way to them from an address typed without its `#`."""

from aiohttp import web
from aiohttp.typedefs import Handler

from roundcast.web.overlays import STATIC

FOR_PROGRAMS = ("v1", "feeds", "images", "static")


async def get_page(name: str, _request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "pages" / name)


@web.middleware
async def browsers_to_pages(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser at an address with no route goes to the pages, which know their own."""
    if (
        isinstance(request.match_info.http_exception, web.HTTPNotFound)
        and request.method == "GET"
        and "text/html" in request.headers.get("Accept", "")
        and request.path.removeprefix("/").partition("/")[0] not in FOR_PROGRAMS
    ):
        raise web.HTTPFound(f"/#{request.rel_url.raw_path_qs}", headers={"Vary": "Accept"})
    return await handler(request)
