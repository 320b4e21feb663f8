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
    sent = Counter(card.round for card in bout.panel_cards if card.judge != UNOFFICIAL)

    def may_show(card: RoundScored) -> bool:
        if card.judge == UNOFFICIAL:
            return True
        if schedule is None or schedule.scoring == "closed":
            return False
        # The ring announcer gives the last round. A stray card is only ever named in a warning.
        is_stray = card.round > schedule.rounds or card.judge > schedule.judges
        return card.round != schedule.rounds and (is_stray or sent[card.round] == schedule.judges)

    return replace(bout, cards=list(filter(may_show, bout.cards)))
