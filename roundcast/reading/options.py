"""What the reader of a sheet can be told beside the sheet itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from roundcast.reading.dates import DateOrder

RESTARTING_IDS = "if the numbers start again each day, give --dated-ids"


@dataclass(frozen=True)
class SheetOptions:
    """What a scoresheet leaves unsaid. A sheet's own cells always win."""

    season: str | None = None
    """The season of rounds that name none."""
    fill: Mapping[str, str] = field(default_factory=dict)
    """Values for other missing columns and blank cells: `{"sport": "mma", "pool": "ufc"}`."""
    home_first: bool = False
    """With a row for each fighter: the home team's row comes first in each round."""
    date_order: DateOrder | None = None
    """How to read 03/04/2026, where no other date settles it."""
    worksheet: str | None = None
    """The one worksheet to read. Default: each that holds rounds or bouts."""
    encoding: str | None = None
    """Of text files. Default: UTF-8, UTF-16 or Windows-1252, whichever fits."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The sheet's own heading for a field: `{"red_name": "Home"}`. A blank one is not read."""
    dated_ids: bool = False
    """Put its date before the id of each match or bout, as their numbers start again each day."""

    def defaults(self) -> dict[str, str]:
        given = {**self.fill, "season": self.season} if self.season else self.fill
        return {heading: str(value) for heading, value in given.items()}
