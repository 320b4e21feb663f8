"""Who is ranked, and on what."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from roundcast.models.boxing import metrics
from roundcast.models.boxing.parameters import BoxingParameters
from roundcast.models.boxing.profile import p4p_on
from roundcast.models.boxing.tally import BoxingTotals
from roundcast.models.boxing.views import Boxer, BoxerMetrics, P4pScores, RankedBoxer
from roundcast.models.careers import OVERALL, Places, division_key, places_in

Basis = Literal["career", "last_10", "all_time"]


def why_unranked(tally: BoxingTotals, day: int, parameters: BoxingParameters) -> str | None:
    """None if these totals qualify when the pool's date is the ordinal `day`."""
    sums, needed = tally.sums, parameters.ranking_min_bouts
    if sums.bouts < needed:
        return f"has {sums.bouts} of the {needed} bouts in this pool that a rank needs"
    if not sums.informative:
        return "no opponent had a win or a loss, so there is no P4P score"
    if day - sums.last_day > (most_idle := metrics.recency_limits(parameters.age_activity)[-1]):
        return f"inactive, with no bout in {most_idle} days"
    return None


def places_of(tally: BoxingTotals, day: int, parameters: BoxingParameters) -> Places:
    if why_unranked(tally, day, parameters):
        return {}
    return places_in(OVERALL, p4p_on(tally, day, parameters), [tally.division])


def row_of(profile: BoxerMetrics, by: Basis = "career") -> dict[str, Any]:
    """What a ranking shows after the ranks."""
    window = profile["last_10"] if by == "last_10" else profile["career"]
    cutting = {"weight_cutting_score": window["breakdown"]["weight_cutting"]["score"]}
    return _only(Boxer, profile) | _only(P4pScores, window) | cutting


def rank_profiles(
    profiles: Iterable[BoxerMetrics],
    parameters: BoxingParameters,
    by: Basis = "career",
    division: str | None = None,
) -> list[RankedBoxer]:
    """Every boxer who qualifies, best first. `all_time` is `career` with the inactive too.

    Profiles do not say how things stood before, so no row has a previous rank.
    """
    key = division_key(division)
    rows = [
        row
        for profile in profiles
        if key in (None, division_key(profile["division"]))
        and profile["career"]["bouts"] >= parameters.ranking_min_bouts
        and (profile["active"] or by == "all_time")
        and (row := row_of(profile, by))["p4p"] is not None
    ]
    rows.sort(key=lambda row: (-row["p4p"], row["id"]))
    return [
        cast(RankedBoxer, {"rank": place, "previous_rank": None, **row})
        for place, row in enumerate(rows, start=1)
    ]


def _only(kind: type, view: Any) -> dict[str, Any]:
    return {field: view[field] for field in kind.__annotations__}
