"""The matches that a table can be fitted on, and an account of the rest."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.versions import current_versions
from roundcast.models.events import MatchEvent
from roundcast.models.matches.match import HOME_SHARE
from roundcast.models.matches.match_facts import MatchFacts, leader, read_match, score_of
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
    for season, subjects in current_versions(
        e for e in events if isinstance(e, MatchEvent)
    ).items():
        for match_id, facts in subjects.items():
            match = read_match(facts.values(), tables)
            reason = _why_unusable(match)
            if reason and not (reason == ENDED_EARLY and ended_early):
                left_out[reason] += not match.is_blank
                continue
            matches.append(_played(f"{season}/matches/{paths.encode(match_id)}", match))
            left_out["rounds beyond the schedule"] += len(match.beyond_schedule)
            left_out["awards"] += len(match.awards)
    return Sample(matches, dict(sorted((+left_out).items())))


def _why_unusable(match: MatchFacts) -> str | None:
    if match.schedule is None:
        return "matches without a schedule"
    if match.status in ("abandoned", "cancelled"):
        return f"{match.status} matches"
    if match.is_fully_fought:
        return None
    if not match.fought:
        return "matches not yet begun"
    if match.status == "official" and match.fought[-1].round == len(match.fought):
        return ENDED_EARLY
    if match.schedule.rounds is None:
        return f"matches that give no `rounds` and have fewer than the usual {match.rounds}"
    return "matches with fewer rounds than scheduled"


def _played(key: str, match: MatchFacts) -> Played:
    winner = None if match.is_fully_fought else match.winner
    return Played(
        key=key,
        rounds=match.rounds or len(match.fought),
        margins=tuple(result.home_points - result.away_points for result in match.fought),
        outcome=HOME_SHARE[winner or leader(*score_of(match.fought))],
    )
