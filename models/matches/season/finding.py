"""A season's fighters and teams in its directory, from which a search finds them."""

from collections.abc import Sequence
from typing import Annotated

from typing_extensions import TypedDict

from roundcast.models.core import directory
from roundcast.models.core.fields import about
from roundcast.models.core.listings import ViewPath
from roundcast.models.core.unit import Unit
from roundcast.models.matches.season.fighters import Appearance
from roundcast.models.matches.season.state import season_name
from roundcast.models.matches.views import FighterRow, Record, Season, TeamId, TeamRow

NAMES_KEPT = 10


class FoundTeam(TypedDict):
    name: Annotated[str, about("The latest name.")]
    path: ViewPath
    id: Annotated[str, about("The id within the season.")]
    season: Season
    record: Annotated[Record, about("A team's matches, or a fighter's credited rounds.")]


class FoundFighter(FoundTeam):
    team: Annotated[str, about("The team in their latest round.")]
    team_id: TeamId


def list_fighter(
    unit: Unit, path: str, row: FighterRow | None, appearances: Sequence[Appearance]
) -> None:
    """By any name that they have fought under. No row takes them out."""
    entry = None
    if row is not None:
        others = sorted({one.name for one in appearances if one.name} - {row["name"]})
        found: FoundFighter = {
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
        wins, losses, draws = row["wins"], row["losses"], row["draws"]
        found: FoundTeam = {
            "name": row["name"],
            "path": path,
            "id": row["id"],
            "season": season_name(unit),
            "record": {"wins": wins, "losses": losses, "draws": draws},
        }
        entry = directory.Entry([row["name"]], wins + losses + draws, found)
    directory.enter(unit, path, entry)
