"""What an operator should look into. None of it stops a match from being scored."""

from roundcast.models.matches.labels import team_id_of
from roundcast.models.matches.match_facts import MatchFacts
from roundcast.models.matches.views import TimelineRow


def warnings_of(facts: MatchFacts, timeline: list[TimelineRow]) -> list[str]:
    if facts.schedule is None:
        return ["the match has no schedule yet, so its rounds wait for a match_scheduled event"]
    warnings = []
    if facts.table is None:
        assumed = "" if facts.schedule.rounds else f", and {facts.rounds} rounds are assumed"
        warnings.append(
            f"table {facts.table_name!r} is unknown, so there are no probabilities{assumed}"
        )
    if team_id_of(facts.schedule.home) == team_id_of(facts.schedule.away):
        warnings.append(f"{facts.schedule.home!r} is both the home and the away team")
    known_margins = facts.table and facts.table.margins
    for row in timeline:
        margin = row["home_points"] - row["away_points"]
        if known_margins and margin not in known_margins:
            warnings.append(
                f"round {row['round']} has a margin of {abs(margin)}, which table "
                f"{facts.table_name!r} has never seen; it counts in full, but may be a typo"
            )
        if row["home_fighter_id"] == row["away_fighter_id"] is not None:
            warnings.append(
                f"round {row['round']} has {row['home_fighter_id']!r} in both corners; "
                "give two people with one name an id each"
            )
    warnings += [
        f"round {number} is beyond the {facts.rounds} scheduled, and waits for a longer schedule"
        for number in facts.beyond_schedule
    ]
    warnings += [
        f"round {award.round} is an award, so that scheduled round is still to be fought"
        for award in facts.awards
        if facts.rounds and award.round <= facts.rounds and facts.status == "live"
    ]
    return warnings
