"""Which paths are views. Nothing else in Redis can be reached over HTTP."""

import re

from aiohttp import web

from roundcast.errors import NotFound
from roundcast.models import paths

LIVE_MATCH = "live/match"
_ROOTS = {"status", "live", "seasons", "pools", "rejects", "boxing", "mma"}


def view_path(text: str) -> str:
    path = paths.normalise(text)
    if path.partition("/")[0] not in _ROOTS:
        raise NotFound(f"no view at {path}")
    return path


def requested_path(request: web.Request, prefix: str) -> str:
    """Taken from the raw URL, where a slash inside an id is still `%2F`."""
    return view_path(request.rel_url.raw_path.removeprefix(prefix))


def is_live_match(path: str) -> bool:
    return re.fullmatch(r"live/match|seasons/[^/]+/live/match", path) is not None


def season_of(path: str) -> str | None:
    root, *rest = paths.split(path)
    return rest[0] if root == "seasons" else None
