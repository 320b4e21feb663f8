"""The matches that a table can be fitted on, and an account of the rest."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.standing import standing
from roundcast.models.events import MatchEvent
from roundcast.models.matches.card import MatchFacts, leader, read_card, score_of
from roundcast.models.matches.match import HOME_SHARE
from roundcast.wp_tables.library import Library
from roundcast.wp_tables.sample import Played

ENDED_EARLY = "matches made official before their last round"


class Sample(NamedTuple):
    matches: list[Played]
    left_out: dict[str, int]
    """How many of what, such as `{"abandoned matches": 2}`."""


def sample_of(events: Iterable[Event], tables: Library, ended_early: bool = False) -> Sample:
    """Fully fought matches, with their competitive outcome.

    `ended_early` adds those made official before their last round, with their official one.
    """
    matches = []
    left_out: Counter[str] = Counter()
    for season, subjects in standing(e for e in events if isinstance(e, MatchEvent)).items():
        for match_id, facts in subjects.items():
            card = read_card(facts.values(), tables)
            reason = _why_unusable(card)
            if reason and not (reason == ENDED_EARLY and ended_early):
                left_out[reason] += not card.is_blank
                continue
            matches.append(_played(f"{season}/matches/{paths.encode(match_id)}", card))
            left_out["rounds beyond the schedule"] += len(card.beyond_schedule)
            left_out["awards"] += len(card.awards)
    return Sample(matches, dict(sorted((+left_out).items())))


def _why_unusable(card: MatchFacts) -> str | None:
    if card.schedule is None:
        return "matches without a schedule"
    if card.status in ("abandoned", "cancelled"):
        return f"{card.status} matches"
    if card.is_fully_fought:
        return None
    if not card.fought:
        return "matches not yet begun"
    if card.status == "official" and card.fought[-1].round == len(card.fought):
        return ENDED_EARLY
    if card.schedule.rounds is None:
        return f"matches that give no `rounds` and have fewer than the usual {card.rounds}"
    return "matches with fewer rounds than scheduled"


def _played(key: str, card: MatchFacts) -> Played:
    winner = None if card.is_fully_fought else card.winner
    return Played(
        key=key,
        rounds=card.rounds or len(card.fought),
        margins=tuple(result.home_points - result.away_points for result in card.fought),
        outcome=HOME_SHARE[winner or leader(*score_of(card.fought))],
    )
