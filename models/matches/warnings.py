"""What an operator should look into. None of it stops a match from being scored."""

from roundcast.models.matches.card import MatchFacts
from roundcast.models.matches.labels import team_id_of
from roundcast.models.matches.views import TimelineRow


def warnings_of(card: MatchFacts, timeline: list[TimelineRow]) -> list[str]:
    if card.schedule is None:
        return ["the match has no schedule yet, so its rounds wait for a match_scheduled event"]
    warnings = []
    if card.table is None:
        assumed = "" if card.schedule.rounds else f", and {card.rounds} rounds are assumed"
        warnings.append(
            f"table {card.table_name!r} is unknown, so there are no probabilities{assumed}"
        )
    if team_id_of(card.schedule.home) == team_id_of(card.schedule.away):
        warnings.append(f"{card.schedule.home!r} is both the home and the away team")
    known_margins = card.table and card.table.margins
    for row in timeline:
        margin = row["home_points"] - row["away_points"]
        if known_margins and margin not in known_margins:
            warnings.append(
                f"round {row['round']} has a margin of {abs(margin)}, which table "
                f"{card.table_name!r} has never seen; it counts in full, but may be a typo"
            )
        if row["home_fighter_id"] == row["away_fighter_id"] is not None:
            warnings.append(
                f"round {row['round']} has {row['home_fighter_id']!r} in both corners; "
                "give two people with one name an id each"
            )
    warnings += [
        f"round {number} is beyond the {card.rounds} scheduled, and waits for a longer schedule"
        for number in card.beyond_schedule
    ]
    warnings += [
        f"round {award.round} is an award, so that scheduled round is still to be fought"
        for award in card.awards
        if card.rounds and award.round <= card.rounds and card.status == "live"
    ]
    return warnings
