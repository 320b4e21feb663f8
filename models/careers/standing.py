"""Which bouts count in a pool, when both a feed and the cards may speak of one `bout_id`.

Promotions number each night's bouts from 1, so one id can name several bouts. Each has its own key.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from roundcast.models.core import paths
from roundcast.models.core.event import Event
from roundcast.models.core.unit import Unit, shelf
from roundcast.models.events import BoutCompleted, BoutVoided

_COUNTED = shelf("counted", dict[str, str])
"""For an id that a card has used: by key, a digest of each bout as it was folded."""


def bout_key(bout: BoutCompleted) -> str:
    """No id ends in a space, so a card's bout can never take the key of a feed's."""
    return f"{bout.bout_id} {paths.encode(bout.from_card)} " if bout.from_card else bout.bout_id


def counting(facts: Iterable[Event]) -> list[BoutCompleted]:
    """Of one id's facts. A feed's own word stands over a card's on the same bout."""
    versions = cast(list[BoutCompleted | BoutVoided], list(facts))
    own = next((one for one in versions if not one.from_card), None)
    return [
        one
        for one in versions
        if one.type == "bout_completed" and (one is own or not _overrules(own, one))
    ]


def changed_bouts(
    unit: Unit, bout_ids: Iterable[str]
) -> Iterator[tuple[str, BoutCompleted | None]]:
    """By key, each bout under these ids that may differ from what was folded, or None if gone."""
    for bout_id, facts in unit.facts(dict.fromkeys(bout_ids)):
        bouts = {bout_key(bout): bout for bout in counting(facts)}
        if all(fact.fact == "bout" for fact in facts):
            yield bout_id, bouts.get(bout_id)
            continue
        before = unit.get(_COUNTED, bout_id)
        if before is None:
            before = {bout_id: ""}  # The feed's own, if there was one.
        after = {key: _digest(bout) for key, bout in sorted(bouts.items())}
        unit.put(_COUNTED, bout_id, after)
        for key in before | after:
            if before.get(key) != after.get(key):
                yield key, bouts.get(key)


def bouts_by_key(unit: Unit, keys: Sequence[str]) -> list[BoutCompleted]:
    bout_ids = {key.rsplit(" ", 2)[0] if key.endswith(" ") else key for key in keys}
    found = (bout for _, facts in unit.facts(bout_ids) for bout in counting(facts))
    wanted = set(keys)
    return [bout for bout in found if bout_key(bout) in wanted]


def _overrules(own: BoutCompleted | BoutVoided | None, bout: BoutCompleted) -> bool:
    """Between other people on another day, it is another bout with the same id."""
    if own is None or own.type == "bout_voided":
        return own is not None
    pairs = [{one.red.athlete_id, one.blue.athlete_id} for one in (own, bout)]
    return own.date == bout.date or pairs[0] == pairs[1]


def _digest(bout: BoutCompleted) -> str:
    content = bout.model_dump_json(exclude={"revision"})
    return hashlib.sha256(content.encode()).hexdigest()[:16]
