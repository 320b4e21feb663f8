"""Pound-for-pound metrics and forecasts for a pool of boxers."""

from roundcast.models.boxing.matchup import BoxingForecaster
from roundcast.models.boxing.parameters import BoxingParameters
from roundcast.models.boxing.pool import BoxingFold
from roundcast.models.boxing.ranking import rank_cards
from roundcast.models.boxing.views import VIEWS, BoxerCard

__all__ = ["VIEWS", "BoxerCard", "BoxingFold", "BoxingForecaster", "BoxingParameters", "rank_cards"]
