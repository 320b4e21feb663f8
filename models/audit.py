"""The story of one match or bout: what became of each version of its facts, and what it moved."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from roundcast.models import paths
from roundcast.models.bout_events import BoutCompleted
from roundcast.models.differences import Difference, differences
from roundcast.models.events import Event
from roundcast.models.match_events import MatchEvent
from roundcast.models.scoring import Rules, fold_unit, standing
from roundcast.models.unit import View

Outcome = Literal["new", "correction", "repeat", "outranked"]
Figures = dict[str, object]


@dataclass(frozen=True)
class Version:
    index: int
    """Its place among the events that were audited."""
    outcome: Outcome
    stands: bool
    edits: list[Difference]
    """Of a correction: the fields that differ from the version that it replaced."""
    effects: dict[str, tuple[object, object]]
    """Of a correction: each figure that it moved, before and after, as things were then."""


def audit(events: Sequence[Event], subject: str, rules: Rules) -> list[Version]:
    """`events` are one season's or pool's, in log order."""
    latest: dict[str, int] = {}
    outcomes: dict[int, tuple[Outcome, Event | None]] = {}
    for index, event in enumerate(events):
        if event.subject == subject:
            rival = events[latest[event.fact]] if event.fact in latest else None
            outcome = _outcome(event, rival)
            outcomes[index] = outcome, rival if outcome == "correction" else None
            if outcome != "outranked":
                latest[event.fact] = index
    return [
        Version(
            index,
            outcome,
            stands=index in latest.values(),
            edits=_edits(replaced, events[index]) if replaced else [],
            effects=_effects(events[:index], replaced, events[index], rules) if replaced else {},
        )
        for index, (outcome, replaced) in outcomes.items()
    ]


def _outcome(event: Event, rival: Event | None) -> Outcome:
    if rival is None:
        return "new"
    if event.revision < rival.revision:
        return "outranked"
    return "repeat" if event == rival else "correction"


def _edits(old: Event, new: Event) -> list[Difference]:
    if old.type != new.type:
        return list(differences(old.type, new.type, "type"))
    before, after = (event.model_dump(mode="json", exclude={"revision"}) for event in (old, new))
    return list(differences(before, after))


def _effects(
    earlier: Sequence[Event], old: Event, new: Event, rules: Rules
) -> dict[str, tuple[object, object]]:
    def figures(events: Sequence[Event]) -> Figures:
        views = fold_unit(new.unit, standing(events).get(new.unit, {}), rules).views
        if isinstance(new, MatchEvent):
            return _match_figures(views.get(f"{new.unit}/matches/{paths.encode(new.subject)}"))
        cards = (
            views.get(f"{new.unit}/athletes/{paths.encode(one)}") for one in _athletes(old, new)
        )
        return {name: value for card in cards if card for name, value in _career_figures(card)}

    if isinstance(new, MatchEvent):
        earlier = [event for event in earlier if event.subject == new.subject]
    before, after = figures(earlier), figures([*earlier, new])
    moved = (name for name in before | after if before.get(name) != after.get(name))
    return {name: (before.get(name), after.get(name)) for name in moved}


def _match_figures(match: View | None) -> Figures:
    if match is None:
        return {}
    names, earned = {}, defaultdict(list)
    for row in match["timeline"]:
        for side in ("home", "away"):
            if (fighter := row[f"{side}_fighter_id"]) and row[f"{side}_wpa"] is not None:
                names[fighter] = row[f"{side}_fighter"] or fighter
                earned[fighter].append(row[f"{side}_wpa"])
    namesakes = len(set(names.values())) < len(names)
    figures: Figures = {
        "score": f"{match['home_score']}-{match['away_score']}",
        "official score": f"{match['official_home_score']}-{match['official_away_score']}",
        "status": match["status"],
        "winner": match["winner"],
        "home win probability": match["home_wp"],
    }
    for fighter, wpas in earned.items():
        figures[f"WPA of {fighter if namesakes else names[fighter]}"] = math.fsum(wpas)
    return figures


def _athletes(*versions: Event) -> list[str]:
    bouts = [version for version in versions if isinstance(version, BoutCompleted)]
    return sorted({corner.athlete_id for bout in bouts for corner in (bout.red, bout.blue)})


def _career_figures(card: View) -> Iterator[tuple[str, object]]:
    record = card["record"]
    yield f"record of {card['id']}", f"{record['wins']}-{record['losses']}-{record['draws']}"
    if "goat" in card:
        yield f"rating of {card['id']}", card["rating"]
        yield f"GOAT score of {card['id']}", card["goat"]
    else:
        yield f"P4P of {card['id']}", card["career"]["p4p"]
