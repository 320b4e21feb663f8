"""What is on air: each channel's contest, graphics and clock, the brands, and whichever is live."""

from roundcast.models.air.brands import BrandFold
from roundcast.models.air.channel import CONTROLS, ChannelFold, channel_view
from roundcast.models.air.clock import Lengths, reset, started, stopped
from roundcast.models.air.seasons import TimedSeasonFold
from roundcast.models.air.succession import on_air
from roundcast.models.air.views import (
    BRAND_SETS,
    BRAND_VIEWS,
    CHANNEL_VIEWS,
    CHANNELS,
    ChannelView,
    Clock,
    Graphic,
)

__all__ = [
    "BRAND_SETS",
    "BRAND_VIEWS",
    "CHANNELS",
    "CHANNEL_VIEWS",
    "CONTROLS",
    "BrandFold",
    "ChannelFold",
    "ChannelView",
    "Clock",
    "Graphic",
    "Lengths",
    "TimedSeasonFold",
    "channel_view",
    "on_air",
    "reset",
    "started",
    "stopped",
]
