"""A bout and its card as flat rows. Given an empty view, each row still names all its columns."""

from roundcast.models.core.aggregate import View
from roundcast.models.events import MAX_BOUT_ROUNDS, UNOFFICIAL
from roundcast.web.display import (
    HIGH_LEVERAGE,
    Shown,
    bout_method,
    bout_result,
    centimetres,
    clock,
    fixed,
    percent,
    points,
    signed,
    times,
)
from roundcast.web.feed_columns import Row, chances, copied, prefixed, record_text, with_text

CORNERS = ("red", "blue")
STATUSES = {"awaiting_decision": "Awaiting decision", "final": "Final", "cancelled": "Cancelled"}
TITLES = {"undisputed": "Title bout", "interim": "Interim title bout"}
NO_WINNER = {"draw": "Draw", "no_contest": "No contest"}
STATISTICS = "strikes_landed strikes_attempted knockdowns takedowns"


def _name(bout: View, corner: str) -> str | None:
    return (bout.get(corner) or {}).get("name")


def _billing(bout: View) -> Row:
    return {
        **copied(bout, "card bout_id date status sport division rounds"),
        "title_text": TITLES.get(bout.get("title", ""), ""),
        **{corner: _name(bout, corner) for corner in CORNERS},
    }


def _round_text(bout: View) -> str:
    if bout.get("status") == "live":
        return f"Round {bout['round']} of {bout['rounds']}"
    if bout.get("status") == "scheduled":
        return f"{bout['rounds']} round{'s' * (bout['rounds'] > 1)}"
    return STATUSES.get(bout.get("status", ""), "")


def _winner_text(bout: View) -> str:
    result = bout.get("result", "")
    return (_name(bout, result) if result in CORNERS else NO_WINNER.get(result)) or ""


def _summary(bout: View) -> Row:
    return {
        **_billing(bout),
        **copied(bout, "round rounds_left"),
        "round_text": _round_text(bout),
        **chances(bout.get("red_wp"), bool(bout.get("result")), CORNERS),
        **copied(bout, "result method decision detail time_seconds"),
        "winner_text": _winner_text(bout),
        "method_text": bout_method(bout),
        "time_text": clock(bout.get("time_seconds")),
        "result_text": bout_result(bout),
    }


def _opening(bout: View) -> Row:
    return prefixed("opening", chances(bout.get("opening_red_wp"), decided=False, sides=CORNERS))


def _deductions(bout: View) -> Row:
    row: Row = {}
    for corner in CORNERS:
        taken = sum(one["points"] for one in bout.get("deductions", []) if one["corner"] == corner)
        row[f"{corner}_deducted"] = taken if bout else None
        row[f"{corner}_deducted_text"] = signed(-taken or None, digits=0)
    return row


def _next_round(bout: View) -> View:
    return bout if bout.get("status") in ("scheduled", "live") else {}


def bout_row(bout: View) -> Row:
    own: View = next((one for one in bout.get("totals", []) if one["judge"] == UNOFFICIAL), {})
    return {
        **_summary(bout),
        **_opening(bout),
        **with_text(_next_round(bout), "leverage", times),
        "high_leverage": bout.get("status") == "live" and (bout["leverage"] or 0) >= HIGH_LEVERAGE,
        **with_text(_next_round(bout), "stoppage_probability", percent),
        **_deductions(bout),
        **prefixed("unofficial", copied(own, "red blue")),
        "unofficial_text": points(own.get("red"), own.get("blue")),
        **prefixed("last", round_row((rounds_of(bout) or [{}])[-1])),
    }


def rounds_of(bout: View) -> list[View]:
    rows = bout.get("timeline", [])
    return [{**row, "decides": bool(bout["result"]) and row is rows[-1]} for row in rows]


def _wpa(row: View) -> dict[str, float | None]:
    wpa = row["red_wpa"] if row.get("credited") else None
    return {"red": wpa, "blue": wpa and -wpa}


def _card_text(row: View, judge: int | None) -> Shown:
    card: View = next((one for one in row.get("cards", []) if one["judge"] == judge), {})
    return points(card.get("red_points"), card.get("blue_points"))


def round_row(row: View) -> Row:
    columns = {
        **copied(row, "round"),
        **chances(row.get("red_wp_after"), row.get("decides", False), CORNERS),
        **with_text(row, "leverage", times),
        "unofficial_text": _card_text(row, UNOFFICIAL),
    }
    for corner in CORNERS:
        figures = copied(row.get(f"{corner}_stats") or {}, STATISTICS)
        wpa = with_text({"wpa": _wpa(row)[corner]}, "wpa", signed)
        columns |= prefixed(corner, {**wpa, "deducted": row.get(f"{corner}_deducted"), **figures})
    return columns


def scorecards_of(bout: View) -> list[View]:
    """The unofficial one comes last, so that row 1 is judge 1 whenever that may be shown."""
    totals = sorted(bout["totals"], key=lambda total: total["judge"] == UNOFFICIAL)
    return [{**total, "bout": bout} for total in totals]


def scorecard_row(total: View) -> Row:
    bout, judge = total.get("bout", {}), total.get("judge")
    rounds = {row["round"]: row for row in bout.get("timeline", [])}
    return {
        "judge": judge,
        "judge_text": "" if judge is None else f"Judge {judge}" if judge else "Unofficial",
        **{corner: _name(bout, corner) for corner in CORNERS},
        **{f"{corner}_total": total.get(corner) for corner in CORNERS},
        "total_text": points(total.get("red"), total.get("blue")),
        "rounds_scored": total.get("rounds"),
        **_deductions(bout),
        **{
            f"round_{number}_text": _card_text(rounds.get(number, {}), judge)
            for number in range(1, MAX_BOUT_ROUNDS + 1)
        },
    }


def _record_text(side: View) -> str:
    """Someone who is new to the pool may have a career elsewhere, so 0–0 could be wrong."""
    counts = side.get("record", {})
    return "Newcomer" if side and not any(counts.values()) else record_text(counts)


def tape_row(tape: View) -> Row:
    bout, matchup = tape.get("bout", {}), tape.get("matchup") or {}
    row = _billing(bout) | _opening(bout)
    for corner in CORNERS:
        side = matchup.get(corner, {})
        columns = {
            "record_text": _record_text(side),
            **copied(side, "age last_bout"),
            **with_text(side, "height_cm", centimetres),
            **with_text(side, "reach_cm", centimetres),
            "form_text": " ".join(side.get("form", [])),
            **with_text(side, "score", fixed),
        }
        row |= prefixed(corner, columns)
    return row | {"meetings": len(matchup["meetings"]) if matchup else None}


def running_order_of(card: View) -> list[View]:
    billed = enumerate((bout for bout in card["bouts"] if bout["red"]), start=1)
    return [{**bout, "card": card["card"], "place": place} for place, bout in billed]


def running_order_row(bout: View) -> Row:
    return copied(bout, "place") | _summary(bout)


def as_match(bout: View) -> View:
    """For the feeds of a match, with red as home. A bout has no score, so it gives none."""
    names = {"home": _name(bout, "red"), "away": _name(bout, "blue")}
    timeline = [
        {
            **copied(row, "round leverage"),
            **{f"{side}_fighter": name for side, name in names.items()},
            "method": bout["method"] if row["decides"] else None,
            "method_text": bout_method(bout) if row["decides"] else "",
            "weight_class": bout["division"],
            "home_wp_after": row["red_wp_after"],
            "home_wpa": _wpa(row)["red"],
            "away_wpa": _wpa(row)["blue"],
        }
        for row in rounds_of(bout)
    ]
    return {
        **copied(bout, "date rounds rounds_left"),
        **names,
        "match_id": bout["bout_id"],
        "status": "live" if bout["status"] == "awaiting_decision" else bout["status"],
        "round_text": _round_text(bout),
        "winner": {"red": "home", "blue": "away", "draw": "draw"}.get(bout["result"]),
        "winner_text": _winner_text(bout),
        "home_wp": bout["red_wp"],
        "official_home_wp": bout["red_wp"],
        "leverage": _next_round(bout).get("leverage"),
        "timeline": timeline,
        "next_round": [],
        "awards": [],
        "steps": [],
        "line_up": [],
    }
