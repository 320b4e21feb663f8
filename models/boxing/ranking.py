"""Who is ranked, and on what."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from roundcast.models.boxing.parameters import BoxingParameters
from roundcast.models.boxing.views import Boxer, BoxerCard, P4pScores, RankedBoxer
from roundcast.models.careers import Contender, division_key

Basis = Literal["career", "last_10", "all_time"]


def contender(card: BoxerCard, by: Basis, parameters: BoxingParameters) -> Contender | None:
    """A boxer's entry in a ranking, if they qualify for it."""
    window = card["last_10"] if by == "last_10" else card["career"]
    proven = card["career"]["bouts"] >= parameters.ranking_min_bouts
    if window["p4p"] is None or not proven or not (card["active"] or by == "all_time"):
        return None
    return Contender(window["p4p"], card["division"], _only(Boxer, card) | _only(P4pScores, window))


def rank_cards(
    cards: Iterable[BoxerCard],
    parameters: BoxingParameters,
    by: Basis = "career",
    division: str | None = None,
) -> list[RankedBoxer]:
    """Every boxer who qualifies, best first. `all_time` is `career` with the inactive too."""
    key = division_key(division)
    entries = [
        entry
        for card in cards
        if key in (None, division_key(card["division"]))
        and (entry := contender(card, by, parameters))
    ]
    entries.sort(key=lambda entry: (-entry.score, entry.row["id"]))
    return [
        cast(RankedBoxer, {"rank": place, **entry.row})
        for place, entry in enumerate(entries, start=1)
    ]


def _only(kind: type, view: Any) -> dict[str, Any]:
    return {field: view[field] for field in kind.__annotations__}
