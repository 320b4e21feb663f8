"""The three kinds of scoresheet, and the headings that people give their columns."""

from collections.abc import Mapping

from roundcast.reading.grid import Layout

Headings = Mapping[str, tuple[str, ...]]

_MATCH: Headings = {
    "season": ("season id", "season name"),
    "match_id": ("match", "match no", "match num", "match number", "match nr", "game id", "game"),
    "round": ("round num", "round number", "round no", "round nr", "rnd", "rd"),
    "date": ("date of fight", "match date", "fight date", "date of match", "event date"),
    "home": ("home team", "team home"),
    "away": ("away team", "team away", "visitor", "visitors", "visiting team"),
    "rounds": ("scheduled rounds", "rounds scheduled", "total rounds"),
    "stage": ("season stage", "season type"),
    "table": (),
    "method": ("result method", "win method", "method of victory", "finish"),
    "weight_class": ("division", "weight division", "class", "weight"),
    "phase": ("round phase",),
    "revision": (),
    "type": (),
}
_SIDE: Headings = {
    "points": ("points earned", "pts", "pts earned", "points scored", "points won", "score"),
    "fighter": ("fighter name", "boxer", "boxer name", "athlete", "athlete name", "name"),
    "fighter_id": ("boxer id", "athlete id"),
}
_BOUT: Headings = {
    "sport": (),
    "pool": (),
    "bout_id": ("fight id", "bout", "bout no", "bout number", "id"),
    "date": ("bout date", "fight date", "date of fight", "event date"),
    "order": ("bout order",),
    "result": ("winner", "outcome"),
    "method": ("result method", "win method", "method of victory", "finish"),
    "decision": ("decision type",),
    "division": ("weight class", "weight division"),
    "limit_lb": ("limit lbs", "weight limit lb", "weight limit lbs"),
    "rounds": ("rounds begun", "rounds fought", "end round", "last round", "round"),
    "duration_seconds": ("total fight time", "total fight time secs"),
    "title": ("belt", "title fight", "title bout"),
    "revision": (),
    "type": (),
}
_CORNER: Headings = {
    "name": ("", "fighter", "fighter name", "boxer", "athlete", "corner"),
    "id": ("fighter id", "boxer id", "athlete id"),
    "height_cm": ("height",),
    "record": (),
    "wins": ("record wins",),
    "losses": ("record losses",),
    "draws": ("record draws",),
    "born": ("dob", "date of birth", "birth date"),
    "reach_cm": (),  # A bare `reach` is often in inches, and 72 would pass for centimetres.
    "rating": (),
    "fight_iq": (),
    "strikes_landed": ("stats strikes landed", "significant strikes landed", "sig str landed"),
    "strikes_attempted": (
        "stats strikes attempted",
        "significant strikes attempted",
        "sig str attempted",
    ),
    "head_strikes_landed": ("stats head strikes landed",),
    "knockdowns": ("stats knockdowns", "kd"),
    "takedowns": ("stats takedowns", "takedowns landed", "td"),
    "takedowns_attempted": ("stats takedowns attempted",),
    "control_seconds": ("stats control seconds", "control time", "control", "ctrl"),
}


def _for_each(sides: tuple[str, str], headings: Headings) -> Headings:
    """`Home Points` and `Points (home)` both head `home_points`."""
    return {
        f"{side}_{column}": tuple(
            heading
            for word in (column, *synonyms)
            for heading in (f"{side} {word}", f"{word} {side}")
        )
        for side in sides
        for column, synonyms in headings.items()
    }


def _layout(name: str, required: tuple[str, ...], headings: Headings) -> Layout:
    return Layout(name, required, [each for each in headings if each not in required], headings)


ROUND_ROWS = _layout(
    "rounds",
    ("match_id", "round", "home_points", "away_points"),
    {**_MATCH, **_for_each(("home", "away"), _SIDE)},
)
FIGHTER_ROWS = _layout(
    "fighters' rounds",
    ("match_id", "round", "team", "points"),
    {
        **_MATCH,
        **_SIDE,
        "team": ("team name", "club"),
        "side": ("home/away", "home or away", "h/a", "is home"),
    },
)
BOUT_ROWS = _layout(
    "bouts",
    ("date", "red_name", "blue_name", "result"),
    {**_BOUT, **_for_each(("red", "blue"), _CORNER)},
)
LAYOUTS = (ROUND_ROWS, FIGHTER_ROWS, BOUT_ROWS)
