"""Team matches: win probability, WPA and leverage, and a season's tables."""

from roundcast.models.matches.auditor import MatchAuditor
from roundcast.models.matches.card import kind_of, read_card
from roundcast.models.matches.listings import LIVE, SEASONS
from roundcast.models.matches.sample import ENDED_EARLY, Sample, sample_of
from roundcast.models.matches.season import SUMMARIES, SeasonFold
from roundcast.models.matches.steps import story_of
from roundcast.models.matches.timeline import id_of_named
from roundcast.models.matches.views import VIEWS, MatchView

__all__ = [
    "ENDED_EARLY",
    "LIVE",
    "SEASONS",
    "SUMMARIES",
    "VIEWS",
    "MatchAuditor",
    "MatchView",
    "Sample",
    "SeasonFold",
    "id_of_named",
    "kind_of",
    "read_card",
    "sample_of",
    "story_of",
]
