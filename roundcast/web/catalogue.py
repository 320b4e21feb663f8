"""Which paths are views, and their shapes. Nothing else in Redis can be reached over HTTP."""

import re

from roundcast.errors import NotFound
from roundcast.models import paths, service_views
from roundcast.models.boxing import views as boxing
from roundcast.models.careers import division_key
from roundcast.models.matches import views as matches
from roundcast.models.mma import views as mma

LIVE_MATCH = "live/match"
LIVE_MATCHES = (LIVE_MATCH, f"seasons/{{season}}/{LIVE_MATCH}")
"""Whichever match is live. These two are made by the web server, and are not in Redis."""

VIEWS: dict[str, type] = {
    **service_views.VIEWS,
    **dict.fromkeys(LIVE_MATCHES, matches.MatchView),
    **matches.VIEWS,
    **boxing.VIEWS,
    **mma.VIEWS,
}
PATH_PARAMETER = re.compile(r"\{(\w+)\}")
_ANY_VIEW = re.compile(PATH_PARAMETER.sub("[^/]+", "|".join(VIEWS)))
_ANY_LIVE_MATCH = re.compile(PATH_PARAMETER.sub("[^/]+", "|".join(LIVE_MATCHES)))


def view_path(text: str) -> str:
    """The one spelling of a view's path. Pass a URL's raw path, where a `/` in an id is `%2F`."""
    match parts := paths.split(text):
        case ["boxing" | "mma", _, "ranking", division]:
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
