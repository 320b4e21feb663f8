"""Which of the judges' cards may be shown. Every view of a bout is made from what this leaves."""

from collections import Counter
from dataclasses import replace

from roundcast.models.cards.facts import BoutFacts
from roundcast.models.events import UNOFFICIAL, RoundScored


def public(bout: BoutFacts) -> BoutFacts:
    """The bout as it would be if no secret card had been sent."""
    schedule = bout.schedule
    if schedule and bout.ending:
        return bout
    sent = Counter(
        scorecard.round for scorecard in bout.panel_scorecards if scorecard.judge != UNOFFICIAL
    )

    def may_show(scorecard: RoundScored) -> bool:
        if scorecard.judge == UNOFFICIAL:
            return True
        if schedule is None or schedule.scoring == "closed":
            return False
        # The ring announcer gives the last round. A stray card is only ever named in a warning.
        is_stray = scorecard.round > schedule.rounds or scorecard.judge > schedule.judges
        return scorecard.round != schedule.rounds and (
            is_stray or sent[scorecard.round] == schedule.judges
        )

    return replace(bout, scorecards=list(filter(may_show, bout.scorecards)))
