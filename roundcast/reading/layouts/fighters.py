"""Sheets with one row for each fighter in each round, as a league's scorers keep them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from roundcast.models.matches import kind_of
from roundcast.reading.findings import quoted, some
from roundcast.reading.layouts.layout import SheetLayout
from roundcast.reading.layouts.lengths import add_matches
from roundcast.reading.layouts.matches import (
    ROWS,
    SIDE,
    SIDES,
    Match,
    add_result,
    add_unscored,
    gather_matches,
    round_details,
)
from roundcast.reading.scoresheet import Column, Entry, Scoresheet
from roundcast.reading.values import choice
from roundcast.reading.vocabulary import Outcome, outcome_of

_POINTS_DECIDE = "results that do not go with the points, which decide the round"
_RULING = "match results that do not go with the points (publish a ruling as a match_status event)"
_ALPHABETICAL = (
    "with no home team given, the first in the alphabet is taken "
    "(add a Side column of home and away, or give --home-first if home's row comes first)"
)


def _read(sheet: Scoresheet, entries: Sequence[Entry]) -> None:
    matches = gather_matches(sheet, entries)
    for match in matches:
        _read_match(sheet, match)
        _check_match_results(sheet, match)
    add_matches(sheet, matches)


_side = choice(home=("h", "yes", "y", "true", "1"), away=("a", "no", "n", "false", "0"))
FIGHTERS = SheetLayout(
    "fighters' rounds",
    {
        **ROWS,
        **SIDE,
        "team": Column("team name", "club"),
        "side": Column("home/away", "home or away", "h/a", "is home", read=_side),
        "match_result": Column(is_aside=True),
    },
    required=("match_id", "round", "team", "points"),
    read=_read,
    fillable=("match_id",),
)


def _read_match(sheet: Scoresheet, match: Match) -> None:
    rounds: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in match.entries:
        if sheet.require(entry, "round") and (_is_nobody(entry) or sheet.require(entry, "team")):
            rounds[entry.values["round"]].append(entry)
    teams = _two_teams(sheet, match)
    if teams is None or len(match.entries) > sum(map(len, rounds.values())):
        # A row that has lost its place would only make its partner look wrong as well.
        return
    home = _home_team(sheet, match, teams, list(rounds.values()))
    match.schedule |= {"home": home, "away": _other(teams, home)}
    for entries in rounds.values():
        if all(entry.readable for entry in entries):
            _read_round(sheet, match, entries)


def _is_nobody(entry: Entry) -> bool:
    """A row that only records that a round went by."""
    return not (entry.values.get("points") or _has_fighter(entry))


def _has_fighter(entry: Entry) -> bool:
    return entry.values.get("fighter", "N/A") != "N/A" or "fighter_id" in entry.values


def _two_teams(sheet: Scoresheet, match: Match) -> list[str] | None:
    rows = Counter(entry.values["team"] for entry in match.entries if "team" in entry.values)
    rows.update(match.schedule[side] for side in SIDES if side in match.schedule)
    teams = [team for team, _ in rows.most_common(2)]
    if len(rows) == 2:
        return teams
    named = " and ".join(map(quoted, teams))
    strays = [entry for entry in match.entries if entry.values.get("team") not in (None, *teams)]
    for entry in strays:
        sheet.refuse(entry, "team", f"is {quoted(entry.values['team'])}, but {match} has {named}")
    if not strays:
        found = some([quoted(team) for team in rows]) or "none"
        sheet.refuse(match.entries[0], "team", f"{match} needs two teams, and has {found}")
    return None


def _other(teams: Sequence[str], team: str) -> str:
    return teams[1] if team == teams[0] else teams[0]


def _home_team(
    sheet: Scoresheet, match: Match, teams: Sequence[str], rounds: Sequence[Sequence[Entry]]
) -> str:
    claims = list(_stated_homes(match, teams))
    remedy = ""
    if not claims and sheet.options.home_first:
        pairs = [entries for entries in rounds if len(entries) > 1] or rounds
        claims = [(first.values["team"], first) for first, *_ in pairs if "team" in first.values]
        remedy = "; --home-first needs the same team first in every round"
    if not claims:
        # Row order is no evidence: sorting the sheet would swap the sides on air.
        sheet.note(_ALPHABETICAL, str(match))
        match.origin(sheet).guessed_sides = True
        return min(teams, key=str.casefold)
    home, first = claims[0]
    for team, entry in claims:
        if team != home:
            there = f"{entry.place(first)} has {quoted(home)}"
            sheet.refuse(entry, None, f"puts {quoted(team)} at home, but {there}{remedy}")
            break
    return home


def _stated_homes(match: Match, teams: Sequence[str]) -> Iterator[tuple[str, Entry]]:
    for entry in match.entries:
        named = {side: entry.values[side] for side in SIDES if side in entry.values}
        if "side" in entry.values and "team" in entry.values:
            yield _home_if(entry.values["team"], entry.values["side"], teams), entry
        for side, team in named.items():
            yield _home_if(team, side, teams), entry


def _home_if(team: str, side: str, teams: Sequence[str]) -> str:
    return team if side == "home" else _other(teams, team)


def _read_round(sheet: Scoresheet, match: Match, entries: Sequence[Entry]) -> None:
    first = entries[0]
    if not any("points" in entry.values for entry in entries):
        add_unscored(sheet, match, first)
        return
    fields = {"round": first.values["round"], **round_details(sheet, entries)}
    is_award = kind_of(fields.get("method")) == "award"
    rows = _row_of_each_side(sheet, match, entries)
    for side in SIDES:
        if side in rows:
            if not sheet.require(rows[side], "points"):
                return
            for column in ("points", "fighter", "fighter_id"):
                fields[f"{side}_{column}"] = rows[side].values.get(column)
        elif is_award or not any(map(_has_fighter, entries)):
            fields[f"{side}_points"] = 0
            if len(entries) == 1 and not is_award:
                sheet.note("a round with one row and no fighter gives the other team 0", first)
        else:
            lacking = f"has no row for {quoted(match.schedule[side])}"
            sheet.refuse(first, None, f"round {fields['round']} of {match} {lacking}")
            return
    add_result(sheet, match, fields, lambda field: (first, field))
    for side, entry in rows.items():
        if _contradicts(entry, "result", side, fields["home_points"] - fields["away_points"]):
            sheet.note(_POINTS_DECIDE, entry)


def _check_match_results(sheet: Scoresheet, match: Match) -> None:
    home_lead = sum(result.home_points - result.away_points for result, _ in match.results)
    for entry in match.entries if match.results else ():
        side = "home" if entry.values.get("team") == match.schedule["home"] else "away"
        if "team" in entry.values and _contradicts(entry, "match_result", side, home_lead):
            sheet.note(_RULING, str(match))


def _contradicts(entry: Entry, column: str, side: str, home_lead: int) -> bool:
    """Whether a cell such as `W` says other than the points do."""
    if column not in entry.values:
        return False
    lead = home_lead if side == "home" else -home_lead
    expected: Outcome = "win" if lead > 0 else "loss" if lead < 0 else "draw"
    return outcome_of(entry.values[column])[0] not in (None, expected)


def _row_of_each_side(
    sheet: Scoresheet, match: Match, entries: Sequence[Entry]
) -> dict[str, Entry]:
    rows: dict[str, Entry] = {}
    for entry in entries:
        if team := entry.values.get("team"):
            earlier = rows.setdefault("home" if team == match.schedule["home"] else "away", entry)
            if earlier.values != entry.values:
                called = f"{quoted(team)} in round {entry.values['round']} of {match}"
                sheet.refuse_repeat(entry, earlier, called)
            elif earlier is not entry:
                sheet.note("repeated rows count once", entry)
    return rows
