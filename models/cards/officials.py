"""The officials' own tally. It shows secret cards, so it is no view, and needs the token."""

from roundcast.models.cards.decision import official_totals, verdict_of
from roundcast.models.cards.facts import BoutFacts
from roundcast.models.cards.views import OfficialsTally
from roundcast.models.cards.warnings import about_missing_scorecards, warnings_of


def officials_tally(bout: BoutFacts) -> OfficialsTally:
    verdict = verdict_of(bout)
    return {
        "totals": official_totals(bout),
        "result": verdict.result if verdict else None,
        "decision": verdict.decision if verdict else None,
        "warnings": list(dict.fromkeys([*warnings_of(bout), *about_missing_scorecards(bout)])),
    }
