"""A match as flat rows. Given an empty view, each row still names all its columns.

`home_wp` and `away_wp` keep to the fought rounds, and their `_text` gives the official figure.
"""

from roundcast.models.core.aggregate import View
from roundcast.models.matches import id_of_named, story_of
from roundcast.web.display import HIGH_LEVERAGE, signed, spoken, times
from roundcast.web.feed_columns import Row, chances, copied, prefixed, with_text

SIDES = ("home", "away")
ENDINGS = {
    "final": "Final",
    "official": "Final",
    "abandoned": "Abandoned",
    "cancelled": "Cancelled",
}
# Some tools map columns by position, so those added since the first release follow `stale`.
_STALE: Row = {"stale": None}


def summary_row(match: View) -> Row:
    return _summary(match) | _STALE | _official(match) | _fixture(match)


def match_row(match: View) -> Row:
    last = (rounds_of(match) or [{}])[-1] if match else {}
    stakes = match.get("official_leverage", match.get("leverage"))  # A bout has only the one.
    return {
        **copied(match, "season"),
        **_summary(match),
        "round_text": match.get("round_text") or _round_text(match),
        **copied(match, "leverage"),
        "leverage_text": times(stakes),
        "high_leverage": match.get("status") == "live" and (stakes or 0) >= HIGH_LEVERAGE,
        **prefixed("last", _round(last)),
        **_STALE,
        **_official(match),
        **prefixed("last", _round_words(last)),
        **prefixed("next", _pairing(_between(match, match.get("next_fighters")))),
        **_fixture(match),
        "last_gender": last.get("gender"),
        "next_gender": (match.get("next_fighters") or {}).get("gender"),
    }


def rounds_of(match: View) -> list[View]:
    """A round's official figure takes in any award or ruling before the next round."""
    rounds: list[View] = []
    fought = iter(match["timeline"])
    for step in story_of(match):
        official = {"official_home_wp": step["home_wp_after"], "decides": step["decides"]}
        if step["kind"] == "round":
            rounds.append({**_between(match, next(fought)), **official})
        elif rounds:
            rounds[-1] = {**rounds[-1], **official}
    return rounds


def round_row(row: View) -> Row:
    return _round(row) | _STALE | _official(row) | _round_words(row) | copied(row, "gender")


def outcomes_of(match: View) -> list[View]:
    return [{**outcome, "decides": match["rounds_left"] == 1} for outcome in match["next_round"]]


def outcome_row(outcome: View) -> Row:
    return {
        **with_text(outcome, "margin", lambda margin: signed(margin, digits=0)),
        **copied(outcome, "probability"),
        **_chances(outcome, "home_wp", outcome.get("decides", False)),
        **_STALE,
        **_official(outcome),
    }


def line_up_of(match: View) -> list[View]:
    return [_between(match, pairing) for pairing in match["line_up"]]


def line_up_row(pairing: View) -> Row:
    return _pairing(pairing) | _STALE | copied(pairing, "gender")


def _pairing(pairing: View) -> Row:
    return copied(pairing, "round home_fighter away_fighter weight_class") | _billing(pairing)


def _fixture(match: View) -> Row:
    return copied(match, "stage week time venue")


def _between(match: View, row: View | None) -> View:
    return {**row, **copied(match, "home away")} if row else {}


def _summary(match: View) -> Row:
    winner = match.get("winner")
    winner_text = match[winner] if winner in SIDES else (winner or "").title()
    return {
        **copied(match, "match_id date status home away home_score away_score"),
        **copied(match, "official_home_score official_away_score rounds rounds_left winner"),
        "winner_text": match.get("winner_text", winner_text),
        **_chances(match, "home_wp", decided=winner is not None),
    }


def _round_text(match: View) -> str:
    if match.get("status") in ENDINGS or not match.get("rounds"):
        return ENDINGS.get(match.get("status", ""), "")
    if match["rounds_left"] == 0:
        return "Awaiting result"
    following = match["timeline"][-1]["round"] + 1 if match["timeline"] else 1
    # After the last scheduled round, what is still to come is a round under review.
    to_come = following if following <= match["rounds"] else match["missing_rounds"][0]
    return f"Round {to_come} of {match['rounds']}"


def _round(row: View) -> Row:
    return {
        **copied(row, "round home_fighter away_fighter home_points away_points"),
        **copied(row, "method weight_class home_score away_score"),
        **_chances(row, "home_wp_after", row.get("decides", False)),
        **with_text(row, "home_wpa", signed),
        **with_text(row, "away_wpa", signed),
        **with_text(row, "leverage", times),
    }


def _round_words(row: View) -> Row:
    return {"method_text": row.get("method_text", spoken(row.get("method"))), **_billing(row)}


def _billing(row: View) -> Row:
    names = {f"{side}_fighter_text": _fighter_text(row, side) for side in SIDES}
    return {**names, "weight_class_text": spoken(row.get("weight_class"))}


def _fighter_text(row: View, side: str) -> str:
    """The team stands in for a fighter with no name, as an id is not fit for air."""
    name = row.get(f"{side}_fighter")
    return (name if id_of_named(name) else row.get(side)) or ""


def _chances(view: View, fought: str, decided: bool) -> Row:
    numbers = copied(chances(view.get(fought), decided), "home_wp away_wp")
    return chances(view.get("official_home_wp"), decided) | numbers


def _official(view: View) -> Row:
    numbers = copied(chances(view.get("official_home_wp"), decided=False), "home_wp away_wp")
    return prefixed("official", numbers)
