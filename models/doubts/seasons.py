"""A season's doubts, which are all about its fighters."""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from roundcast.models.core import paths
from roundcast.models.core.people import LAST_DAY
from roundcast.models.core.versions import Subjects
from roundcast.models.doubts.people import People, Seen
from roundcast.models.doubts.views import Doubt, DoubtedBout
from roundcast.models.events import PEOPLE, RoundResult, merges_in
from roundcast.models.matches import Roster, SeasonMatch, id_of_named
from roundcast.wp_tables.library import Library


def season_doubts(aggregate: str, subjects: Subjects) -> list[Doubt]:
    season, tables, merges = paths.split(aggregate)[1], Library(), subjects.get(PEOPLE, {}).values()
    scored = (SeasonMatch.of(season, key, own.values(), tables) for key, own in subjects.items())
    matches = sorted(filter(None, scored), key=attrgetter("place"))
    roster = Roster(matches, merges_in(merges))
    seen = (one for match in matches for one in _seen_in(match, roster))
    return People(aggregate, seen, roster.names, roster.roots, merges).doubts()


def _seen_in(match: SeasonMatch, roster: Roster) -> Iterator[Seen]:
    schedule = match.facts.schedule
    day = schedule.date.toordinal() if schedule and schedule.date else LAST_DAY
    for row, result in zip(
        roster.resolve(match).view["timeline"], match.facts.fought, strict=False
    ):
        home, away = row["home_fighter_id"], row["away_fighter_id"]
        bout = partial(_described, match, result)
        for person, name, given, opponent in (
            (home, result.home_fighter, result.home_fighter_id, away),
            (away, result.away_fighter, result.away_fighter_id, home),
        ):
            if person and name and id_of_named(name):
                yield Seen(person, name, bool(given), day, opponent or "", bout)


def _described(match: SeasonMatch, result: RoundResult) -> DoubtedBout:
    view, pairing = match.view, f"{result.home_fighter} v {result.away_fighter}"
    return {
        "bout_id": result.match_id,
        "card": None,
        "date": view["date"],
        "text": f"{view['home']} v {view['away']}, round {result.round}: {pairing}",
        "path": f"{result.aggregate}/matches/{paths.encode(result.match_id)}",
    }
