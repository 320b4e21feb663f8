"""Ratings and GOAT scores for a pool of MMA fighters."""

from roundcast.models.mma.matchup import MmaForecaster
from roundcast.models.mma.parameters import MmaParameters
from roundcast.models.mma.pool import MmaFold
from roundcast.models.mma.views import VIEWS

__all__ = ["VIEWS", "MmaFold", "MmaForecaster", "MmaParameters"]
