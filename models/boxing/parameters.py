"""The constants of the boxing metrics. The method's authors keep theirs secret: these are ours."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from roundcast.models.careers import ParameterGroup, Weight

Years = Annotated[float, Field(gt=0, le=1000)]
Score = Annotated[float, Field(ge=0, le=100)]


class P4pWeights(ParameterGroup):
    """What each component counts for in the pound-for-pound score."""

    level_of_opposition: Annotated[Weight, Field(gt=0)] = 35.0
    """Required: a boxer without it has no score."""
    win_rate: Weight = 30.0
    versus_one: Weight = 20.0
    age_activity: Weight = 10.0
    weight_cutting: Weight = 5.0


class WeightCutting(ParameterGroup):
    """A boxer's natural weight is height squared times a reference BMI."""

    bmi_base: Annotated[float, Field(ge=1, le=100)] = 10.0
    """The reference BMI is this, plus bmi_per_lb times the limit in pounds."""
    bmi_per_lb: Annotated[float, Field(ge=0, le=1)] = 0.08
    neutral_percent: Score = 3.0
    """A cut within this, either way, scores 50."""
    extreme_percent: Score = 13.0
    """A cut of this much scores 0, and its opposite 100."""

    @model_validator(mode="after")
    def _neutral_is_narrower(self) -> Self:
        if self.neutral_percent >= self.extreme_percent:
            raise ValueError("neutral_percent must be less than extreme_percent")
        return self


class AgeActivity(ParameterGroup):
    """How lately and how often a boxer has fought: a weighted sum, up to 100."""

    recency_weight: Weight = 0.6
    activity_weight: Weight = 0.4
    recency_years: Annotated[tuple[Years, ...], Field(max_length=20)] = (0.5, 1.0, 1.5, 2.0)
    """Steps of time since the last bout. Past the last step a boxer is inactive."""
    recency_scores: tuple[Score, ...] = (100.0, 80.0, 50.0, 25.0)
    """The score up to each of those steps."""
    full_activity: Annotated[float, Field(gt=0, le=1000)] = 3.0
    """The bouts a year that score 100."""

    @model_validator(mode="after")
    def _steps_make_sense(self) -> Self:
        if not self.recency_years or any(a >= b for a, b in pairwise(self.recency_years)):
            raise ValueError("recency_years must list at least one step, shortest first")
        if len(self.recency_years) != len(self.recency_scores):
            raise ValueError("recency_scores must have one score for each of recency_years")
        if not self.recency_weight + self.activity_weight:
            raise ValueError("recency_weight and activity_weight cannot both be 0")
        return self


class BoxingParameters(ParameterGroup):
    """Boxing careers."""

    opposition_shrinkage: Annotated[float, Field(ge=0, le=1000)] = 5.0
    """K: an opponent's level is 100 x wins / (wins + losses + K)."""
    risk_threshold: Annotated[float, Field(gt=0, le=100)] = 1.0
    """k: a bout this many standard deviations from a boxer's usual level is high or low risk."""
    ranking_min_bouts: Annotated[int, Field(ge=1, le=1_000_000)] = 10
    """The bouts in the pool that a boxer needs to be ranked."""
    p4p_weights: P4pWeights = Field(default_factory=P4pWeights)
    weight_cutting: WeightCutting = Field(default_factory=WeightCutting)
    age_activity: AgeActivity = Field(default_factory=AgeActivity)
