"""Counting only some of a season's rounds: those of a gender, a weight class or a phase."""

from collections.abc import Mapping, Sequence

from roundcast.analysis.misses import choices, not_found
from roundcast.analysis.source import Source, View
from roundcast.models.core import paths
from roundcast.models.matches import ALL, DIMENSIONS, STAGES, category_of
from roundcast.naming import choice_meant

LeaderboardFilter = Mapping[str, str]
"""By dimension, a category: as it was typed, or its key."""


def keys_in(source: Source, season: str, typed: LeaderboardFilter) -> dict[str, str] | None:
    """A key for every dimension, `all` if none was typed. None if the season has no such rounds."""
    keys: dict[str, str] = dict.fromkeys(DIMENSIONS, ALL)
    for dimension in DIMENSIONS:
        if category := category_of(dimension, typed.get(dimension)):
            choice = choice_meant(_choices(source, [season], dimension), category.key)
            if choice is None:
                return None
            keys[dimension] = choice["key"]
    return keys


def require_choices(source: Source, seasons: Sequence[str], typed: LeaderboardFilter) -> None:
    """Each category must occur in one of these seasons."""
    for dimension, text in typed.items():
        if not any(keys_in(source, season, {dimension: text}) for season in seasons):
            known = dict.fromkeys(one["key"] for one in _choices(source, seasons, dimension))
            what = dimension.replace("_", " ")
            raise not_found(f"no round has the {what} {text!r}; there are: {choices(list(known))}")


def leaderboard_path(season: str, keys: LeaderboardFilter) -> str:
    if set(keys.values()) == {ALL}:
        return f"{season}/fighters"
    return f"{season}/leaderboards/{paths.join(*keys.values())}"


def is_counted(row: View, keys: LeaderboardFilter) -> bool:
    categories = ((category_of(one, row[one]), keys[one]) for one in DIMENSIONS if keys[one] != ALL)
    return all(category and category.key == key for category, key in categories)


def _choices(source: Source, seasons: Sequence[str], dimension: str) -> list[View]:
    if dimension == "stage":  # Playoffs that are still to come have an empty leaderboard.
        return [stage._asdict() for stage in STAGES.values()]
    boards = filter(None, (source.view(f"{season}/fighters") for season in seasons))
    return [choice for board in boards for choice in board["choices"][dimension]]
