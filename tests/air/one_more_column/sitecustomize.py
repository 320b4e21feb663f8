"""Defines one more column of fighters, in any process that has this folder on its path."""

from roundcast.columns import FIGHTERS, Column

FIGHTERS["spare_points"] = Column(
    "spare_points",
    "Spare points",
    "Points beyond one for each round won.",
    "signed",
    short="Spare",
    field="points_for",
    minus="round_wins",
)
