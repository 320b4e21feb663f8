"""How long each match of a sheet is, where the sheet does not say.

Twenty-one rows may be a whole short match or most of a long one. A match from an earlier day is
over, so it is as long as its last round. One that may be under way gets the usual length:
otherwise each new round would put a final result on air. With no date, admission refuses a guess
that ends a match.
"""

from collections import Counter
from collections.abc import Sequence

from roundcast.models.events import MAX_SCHEDULED_ROUNDS, RoundResult
from roundcast.models.matches import kind_of
from roundcast.reading.layouts.matches import ENDS_AT_LAST_ROUND, Match, add_schedule
from roundcast.reading.scoresheet import Scoresheet

DEFAULT_LENGTH = 24

_ENDED = (
    "with no length given, matches are taken to have ended at their last round "
    "(if not, add a Rounds column, or give --fill rounds=N)"
)
_UNDER_WAY = (
    "matches dated about now, or undated and short, are taken to be under way "
    "(if not, add a Rounds column, or give --fill rounds=last)"
)
_AWARDED = (
    "an extra round with points but no fighters or method is read as an award, "
    "which changes the official score only"
)
_NO_TEAMS = (
    "matches with no teams wait for a match_scheduled event "
    "(or add home and away columns, or give --fill home=NAME --fill away=NAME)"
)


def add_matches(sheet: Scoresheet, matches: Sequence[Match]) -> None:
    """Add each match's schedule, and then its rounds in order."""
    for match in matches:
        match.results.sort(key=lambda result: result[0].round)
    lengths = _finished_lengths(sheet, matches)
    usual = max(lengths, key=lambda length: (lengths[length], length), default=DEFAULT_LENGTH)
    for match in matches:
        stated = match.schedule.get("rounds")
        _mark_award(sheet, match, stated if isinstance(stated, int) else usual)
        if not ("home" in match.schedule and "away" in match.schedule):
            sheet.note(_NO_TEAMS, str(match))
        elif stated is None:
            guess, origin = _guess_length(sheet, match, lengths, usual), match.origin(sheet)
            origin.guessed_length = True
            origin.guessed_ending = "date" not in match.schedule and (
                guess == _last_round(match) != DEFAULT_LENGTH
            )
            add_schedule(sheet, match, guess)
        else:
            ended = stated == ENDS_AT_LAST_ROUND
            add_schedule(sheet, match, _last_round(match) or None if ended else stated)
        for result, entry in match.results:
            sheet.add(result, entry, f"round {result.round} of {match}")


def _last_round(match: Match) -> int:
    fought = [result.round for result, _ in match.results if kind_of(result.method) != "award"]
    listed = (*fought, match.last_unscored)
    return max((number for number in listed if number <= MAX_SCHEDULED_ROUNDS), default=0)


def _finished_lengths(sheet: Scoresheet, matches: Sequence[Match]) -> Counter[int]:
    """The lengths that this league's matches are known to have, with how often each occurs."""
    plain = [match for match in matches if not _ends_like_an_award(match)]
    past = Counter(
        _last_round(match) for match in plain if sheet.is_past(match.schedule.get("date"))
    )
    undated = Counter(_last_round(match) for match in plain if "date" not in match.schedule)
    # Without dates, it takes two matches that stop at one round to show that they ended there.
    lengths = past + Counter({length: count for length, count in undated.items() if count > 1})
    del lengths[0]
    return lengths


def _guess_length(sheet: Scoresheet, match: Match, lengths: Counter[int], usual: int) -> int | None:
    last = _last_round(match)
    is_past = sheet.is_past(match.schedule.get("date"))
    if last and (is_past or ("date" not in match.schedule and last in lengths)):
        if is_past and last != (usual if lengths.total() > 1 else DEFAULT_LENGTH):
            sheet.note(_ENDED, f"{match} (round {last})")
        return last
    if not lengths and "table" in match.schedule:
        sheet.note(_UNDER_WAY, f"{match} (round {last} of its table's usual length)")
        return None
    length = min((each for each in (usual, *lengths) if each >= max(usual, last)), default=last)
    if 0 < last < length:
        sheet.note(_UNDER_WAY, f"{match} (round {last} of {length})")
    return length


def _ends_like_an_award(match: Match) -> bool:
    """Scorers enter a ruling made after the match as one more round that nobody fought."""
    if not any(_has_fighter(result) for result, _ in match.results):
        return False
    last, _ = match.results[-1]
    return bool(last.home_points or last.away_points) and not (last.method or _has_fighter(last))


def _mark_award(sheet: Scoresheet, match: Match, length: int) -> None:
    if _ends_like_an_award(match):
        result, entry = match.results[-1]
        if result.round > length:
            match.results[-1] = result.model_copy(update={"method": "award"}), entry
            sheet.note(_AWARDED, entry)


def _has_fighter(result: RoundResult) -> bool:
    names = {result.home_fighter, result.away_fighter} - {None, "N/A"}
    return bool(names or result.home_fighter_id or result.away_fighter_id)
