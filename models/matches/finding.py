"""A season's fighters and teams in its directory, from which a search finds them."""

from collections.abc import Sequence

from roundcast.models.core import directory
from roundcast.models.core.unit import Unit
from roundcast.models.matches.fighters import Appearance
from roundcast.models.matches.state import season_name
from roundcast.models.matches.views import FighterRow, TeamRow

NAMES_KEPT = 10


def list_fighter(
    unit: Unit, path: str, row: FighterRow | None, appearances: Sequence[Appearance]
) -> None:
    """By any name that they have fought under. No row takes them out."""
    entry = None
    if row is not None:
        others = sorted({one.name for one in appearances if one.name} - {row["name"]})
        found = {
            "name": row["name"],
            "path": path,
            "id": row["id"],
            "season": season_name(unit),
            "team": row["team"],
            "team_id": row["team_id"],
            "record": row["record"],
        }
        entry = directory.Entry([row["name"], *others][:NAMES_KEPT], len(appearances), found)
    directory.enter(unit, path, entry)


def list_team(unit: Unit, path: str, row: TeamRow | None) -> None:
    entry = None
    if row is not None:
        record = {"wins": row["wins"], "losses": row["losses"], "draws": row["draws"]}
        found = {
            "name": row["name"],
            "path": path,
            "id": row["id"],
            "season": season_name(unit),
            "record": record,
        }
        entry = directory.Entry([row["name"]], sum(record.values()), found)
    directory.enter(unit, path, entry)
