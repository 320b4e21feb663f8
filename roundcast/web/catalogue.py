"""Which paths are views, and their shapes. Nothing else in Redis can be reached over HTTP."""

from roundcast.errors import NotFound
from roundcast.models.careers import division_key
from roundcast.models.core import paths
from roundcast.models.matches import MatchView
from roundcast.models.projections import view_shapes

LIVE_MATCH = "live/match"
LIVE_MATCHES = (LIVE_MATCH, f"seasons/{{season}}/{LIVE_MATCH}")
"""Whichever match is live. These two are made by the web server, and are not in Redis."""

VIEWS = view_shapes() | dict.fromkeys(LIVE_MATCHES, MatchView)
_ANY_VIEW = paths.pattern(*VIEWS)
_ANY_LIVE_MATCH = paths.pattern(*LIVE_MATCHES)


def view_path(text: str) -> str:
    """The one spelling of a view's path. Pass a URL's raw path, where a `/` in an id is `%2F`."""
    match parts := paths.split(text):
        case [_, _, "ranking", division]:
            parts[-1] = division_key(division) or division
    path = paths.join(*parts)
    if not _ANY_VIEW.fullmatch(path):
        raise NotFound(f"{path or '/'} is not the path of any kind of view: see /openapi.json")
    return path


def is_live_match(path: str) -> bool:
    return _ANY_LIVE_MATCH.fullmatch(path) is not None


def season_of(path: str) -> str | None:
    root, *rest = paths.split(path)
    return rest[0] if root == "seasons" else None
