"""A pool's top 100, overall and by division, for either sport.

A fold calls `rank` whenever it writes a card, calls `head_rankings` at the end of each update,
and hands the tasks that these defer to `show_ranking`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import orjson
from pydantic import Field
from typing_extensions import TypedDict

from roundcast.models.careers.common import division_key
from roundcast.models.core import paths
from roundcast.models.core.unit import Shelf, Unit, View

RANKING_LENGTH = 100
# A ranking's path within its pool also names its sorted index and its task.
OVERALL = "ranking"


class DivisionLink(TypedDict):
    """A division that has a ranking."""

    key: Annotated[str, Field(description="The division as it is spelled in paths.")]
    name: Annotated[str, Field(description="The division as its leader's feed spelled it.")]
    path: Annotated[str, Field(description="The path of its ranking.")]


class Contender(NamedTuple):
    """An athlete who qualifies for the rankings."""

    score: float
    division: str | None
    """As the feed spelled it."""
    row: Mapping[str, Any]
    """What a ranking shows after `rank`."""


class _ShownRanking(NamedTuple):
    """What is remembered of a ranking that is on show."""

    division: str | None
    cut_off: float | None
    """The last score on a full list. Changes below it do not show."""


_CONTENDERS = Shelf[Contender](
    "contenders", lambda value: orjson.dumps([*value]), lambda raw: Contender(*orjson.loads(raw))
)
_SHOWN = Shelf[_ShownRanking](
    "rankings", lambda value: orjson.dumps([*value]), lambda raw: _ShownRanking(*orjson.loads(raw))
)
_HEADING = Shelf[View]("ranking heading", orjson.dumps, orjson.loads)


def preload_ranks(unit: Unit, athlete_ids: list[str]) -> None:
    """Fetch at once what `rank` will read for these athletes."""
    unit.preload(_CONTENDERS, athlete_ids)


def rank(unit: Unit, athlete_id: str, contender: Contender | None) -> None:
    """Enter an athlete in the rankings, move them, or take them out."""
    before = unit.get(_CONTENDERS, athlete_id)
    if before == contender:
        return
    unit.put(_CONTENDERS, athlete_id, contender)
    old, new = _scores_by_ranking(before), _scores_by_ranking(contender)
    for ranking in old | new:
        unit.place(ranking, athlete_id, -new[ranking] if ranking in new else None)
        best = max(scores[ranking] for scores in (old, new) if ranking in scores)
        shown = unit.get(_SHOWN, ranking)
        if shown is None or shown.cut_off is None or best >= shown.cut_off:
            unit.defer(ranking)


def head_rankings(unit: Unit, heading: View | None) -> None:
    """Set the fields that every ranking starts with, such as `as_of`. None: the pool is empty."""
    if unit.get(_HEADING, "") == heading:
        return
    unit.put(_HEADING, "", heading)
    sport, pool = paths.split(unit.path)
    entry = {"sport": sport, "pool": pool, "path": unit.path}
    unit.enlist("pools", unit.path, None if heading is None else entry)
    for ranking in {OVERALL, *unit.everything(_SHOWN)}:
        unit.defer(ranking)


def show_ranking(unit: Unit, ranking: str) -> None:
    """Do a task that `rank` or `head_rankings` deferred. All their names start with `OVERALL`."""
    ids = [athlete_id for athlete_id, _ in unit.lowest(ranking, RANKING_LENGTH)]
    unit.preload(_CONTENDERS, ids)
    top = [contender for key in ids if (contender := unit.get(_CONTENDERS, key))]
    heading = unit.get(_HEADING, "")
    view: View | None = None
    shown = None
    if heading is not None and (top or ranking == OVERALL):
        division = None if ranking == OVERALL else top[0].division
        shown = _ShownRanking(division, top[-1].score if len(top) == RANKING_LENGTH else None)
        scope = {"division": division} if division else {"divisions": _divisions(unit)}
        rows = [{"rank": place, **contender.row} for place, contender in enumerate(top, start=1)]
        view = {**heading, **scope, "athletes": rows}
    unit.show(f"{unit.path}/{ranking}", view)
    _remember(unit, ranking, shown)


def _remember(unit: Unit, ranking: str, shown: _ShownRanking | None) -> None:
    before = unit.get(_SHOWN, ranking)
    if before != shown:
        unit.put(_SHOWN, ranking, shown)
    # The overall ranking lists the divisions.
    if (before and before.division) != (shown and shown.division):
        unit.defer(OVERALL)


def _scores_by_ranking(contender: Contender | None) -> dict[str, float]:
    if contender is None:
        return {}
    key = division_key(contender.division)
    rankings = [OVERALL, paths.join(OVERALL, key)] if key else [OVERALL]
    return dict.fromkeys(rankings, contender.score)


def _divisions(unit: Unit) -> list[DivisionLink]:
    return [
        {"key": paths.split(ranking)[-1], "name": shown.division, "path": f"{unit.path}/{ranking}"}
        for ranking, shown in sorted(unit.everything(_SHOWN).items())
        if shown.division
    ]
