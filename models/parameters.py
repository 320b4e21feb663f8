"""Every constant of the career metrics that a user may override."""

from pydantic import Field

from roundcast.models.boxing import BoxingParameters
from roundcast.models.careers import ParameterGroup
from roundcast.models.mma import MmaParameters


class Parameters(ParameterGroup):
    boxing: BoxingParameters = Field(default_factory=BoxingParameters)
    mma: MmaParameters = Field(default_factory=MmaParameters)
