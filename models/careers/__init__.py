"""What boxing and MMA careers share: scales, the order of bouts, divisions and rankings."""

from roundcast.models.careers.auditor import CareerAuditor
from roundcast.models.careers.common import (
    DAYS_A_YEAR,
    ParameterGroup,
    Share,
    Weight,
    bout_order,
    division_key,
    scale,
    weighted_mean,
)
from roundcast.models.careers.listings import POOLS
from roundcast.models.careers.rankings import (
    OVERALL,
    RANKING_LENGTH,
    Contender,
    DivisionLink,
    head_rankings,
    preload_ranks,
    rank,
    show_ranking,
)
from roundcast.models.careers.standing import bout_key, bouts_by_key, changed_bouts, counting

__all__ = [
    "DAYS_A_YEAR",
    "OVERALL",
    "POOLS",
    "RANKING_LENGTH",
    "CareerAuditor",
    "Contender",
    "DivisionLink",
    "ParameterGroup",
    "Share",
    "Weight",
    "bout_key",
    "bout_order",
    "bouts_by_key",
    "changed_bouts",
    "counting",
    "division_key",
    "head_rankings",
    "preload_ranks",
    "rank",
    "scale",
    "show_ranking",
    "weighted_mean",
]
