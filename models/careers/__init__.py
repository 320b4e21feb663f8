"""What boxing and MMA careers share: scales, the order of bouts, rankings and matchups."""

from roundcast.models.careers.athletes import list_athlete, names_after, preload_athletes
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
from roundcast.models.careers.matchup import (
    FORM_BOUTS,
    Figures,
    Forecaster,
    Moment,
    PastBout,
    age_on,
    matchup_of,
)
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
from roundcast.models.careers.views import (
    AthleteRecord,
    FoundAthlete,
    Matchup,
    Outcome,
    SearchResults,
    Tape,
)

__all__ = [
    "DAYS_A_YEAR",
    "FORM_BOUTS",
    "OVERALL",
    "POOLS",
    "RANKING_LENGTH",
    "AthleteRecord",
    "CareerAuditor",
    "Contender",
    "DivisionLink",
    "Figures",
    "Forecaster",
    "FoundAthlete",
    "Matchup",
    "Moment",
    "Outcome",
    "ParameterGroup",
    "PastBout",
    "SearchResults",
    "Share",
    "Tape",
    "Weight",
    "age_on",
    "bout_key",
    "bout_order",
    "bouts_by_key",
    "changed_bouts",
    "counting",
    "division_key",
    "head_rankings",
    "list_athlete",
    "matchup_of",
    "names_after",
    "preload_athletes",
    "preload_ranks",
    "rank",
    "scale",
    "show_ranking",
    "weighted_mean",
]
