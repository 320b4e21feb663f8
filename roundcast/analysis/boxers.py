"""What an analyst asks of a boxing pool that the service keeps no view of."""

from dataclasses import replace
from typing import Literal, cast

from roundcast.analysis.folded import Folded
from roundcast.analysis.lookup import division_among, find
from roundcast.analysis.misses import not_found
from roundcast.models.boxing import BoxerProfile, rank_profiles
from roundcast.models.careers import RANKING_LENGTH, division_key
from roundcast.models.core import paths
from roundcast.models.core.aggregate import View
from roundcast.models.core.draft import Draft
from roundcast.models.events import BoutCompleted
from roundcast.models.scoring import fold_for


def ranking_by(folded: Folded, typed: str, by: Literal["last_10", "all_time"]) -> tuple[str, View]:
    """A ranking on another basis than the active boxers' careers, in the shape of that view."""
    match paths.split(typed):
        case ["boxing", pool, "ranking", *division] if len(division) <= 1:
            aggregate = paths.join("boxing", pool)
        case ["mma", _, "ranking", *_] if by == "all_time":
            return find(folded, typed)
        case _:
            raise not_found("this --by is for boxing/POOL/ranking, and its divisions")
    path, overall = find(folded, f"{aggregate}/ranking")
    profiles = cast(list[BoxerProfile], folded.views_in(f"{aggregate}/athletes"))
    parameters = folded.rules.parameters.boxing
    ranked = rank_profiles(profiles, parameters, by)
    view = {"as_of": overall["as_of"], "mu_global": overall["mu_global"], "by": by}
    if division:
        keys = sorted({key for row in ranked if (key := division_key(row["division"]))})
        key = division_among(division[0], keys, aggregate)
        ranked = rank_profiles(profiles, parameters, by, key)
        path, view["division"] = f"{path}/{paths.encode(key)}", ranked[0]["division"]
    return path, view | {"athletes": ranked[:RANKING_LENGTH]}


def profiles_after_each_bout(folded: Folded, path: str) -> list[View]:
    """The career of the boxer whose profile is at `path`. Risk factor is left out."""
    sport, pool, _, boxer_id = paths.split(path)
    aggregate = paths.join(sport, pool)
    bouts = folded.bouts(aggregate)
    # P4P looks no further than the opponents' records, so nobody else's bouts need folding.
    circle = {who for bout in bouts if boxer_id in _boxers(bout) for who in _boxers(bout)}
    relevant = (bout for bout in bouts if not circle.isdisjoint(_boxers(bout)))
    so_far: dict[str, list[BoutCompleted]] = {}
    draft = Draft(aggregate, lambda wanted: ((key, so_far[key]) for key in wanted))
    fold = fold_for(aggregate, replace(folded.rules, as_of=None))
    profiles: list[View] = []
    batch = []
    for bout in relevant:
        # Given their ids, a part of the pool resolves as the whole did.
        ids = {side: getattr(bout, side) for side in ("red", "blue")}
        ids = {side: one.model_copy(update={"id": one.athlete_id}) for side, one in ids.items()}
        so_far[bout.subject] = [bout.model_copy(update=ids)]
        batch.append(bout.subject)
        if boxer_id in _boxers(bout):
            draft.settle(fold, batch)
            profiles.append({k: v for k, v in draft.views[path].items() if k != "risk_factor"})
            batch = []
    return profiles


def _boxers(bout: BoutCompleted) -> tuple[str, str]:
    return bout.red.athlete_id, bout.blue.athlete_id
