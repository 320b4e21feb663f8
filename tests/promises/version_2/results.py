"""What records.jsonl gives, worked by hand. A view may have more fields than these.

In the table `even-rounds`, each corner stops the other in one round of eight. Any other round goes
by a point, either way with even chances. The corner ahead at the end wins 99 times in 100, and the
unofficial scorer agrees with a judge four times in five.
"""

AHEAD_WITH_ONE_LEFT = 1 / 8 + 3 / 4 * (0.99 + 0.5) / 2
BOUT_4 = "cards/night%201/bouts/4"
MATCH = "seasons/2025/matches/1"

RESULTS = {
    MATCH: {
        "status": "live",
        "week": 3,
        "time": "7:30 PM",
        "venue": "Pier Hall",
        "home_score": 1,
        "away_score": 0,
        "official_away_score": 1,
        "home_wp": 3 / 4,  # Of two tosses of a coin, it needs one.
        "official_home_wp": 1 / 2,
        "held_rounds": [2],
        "timeline": [{"round": 1, "gender": "women"}],
        # A point behind with three left, it wins in one case of eight and draws in three.
        "steps": [
            {"kind": "award", "home_wp_after": 1 / 8 + 3 / 8 / 2},
            {"kind": "round", "home_wp_after": 1 / 2},
        ],
        "next_fighters": {"round": 2, "home_fighter_id": "c1", "weight_class": "Welterweight"},
    },
    "cards/night%201": {
        "status": "live",
        "current": BOUT_4,
        "bouts": [{"status": status} for status in ("final", "final", "cancelled", "live")],
    },
    "cards/night%201/bouts/1": {
        "result": "red",
        "decision": "split",
        "round_seconds": 120,
        "totals": [
            {"judge": 1, "red": 10 + 10 - 1, "blue": 9 + 9},
            {"judge": 2, "red": 10 + 10 - 1, "blue": 9 + 9},
            {"judge": 3, "red": 9 + 10 - 1, "blue": 10 + 9},
        ],
        "deductions": [{"round": 2, "corner": "red", "points": 1, "reason": "Low blow"}],
        "timeline": [
            {"red_wpa": AHEAD_WITH_ONE_LEFT - 1 / 2, "red_round_probability": 2 / 3},
            {"red_wpa": 1 - AHEAD_WITH_ONE_LEFT, "red_round_probability": 1},
        ],
        "warnings": [],
    },
    "cards/night%201/bouts/2": {
        "result": "blue",
        "method": "submission",
        "detail": "armbar",
        "time_seconds": 94,
        "title": "interim",
        "table": "mma-2026.1",
        "red": {"id": "hana-roe", "billed": {"age": 29, "reach_cm": 168}},
        "timeline": [{"red_wpa": -0.6, "red_stats": {"strikes_landed": 8, "control_seconds": 41}}],
    },
    "cards/night%201/bouts/3": {"result": None, "detail": "Missed weight"},
    BOUT_4: {
        "rounds_left": 1,
        "red_wp": 4 / 5 * AHEAD_WITH_ONE_LEFT + 1 / 5 * (1 - AHEAD_WITH_ONE_LEFT),
        "stoppage_probability": 2 / 8,
        "deductions": [],
        # The judge's card is still secret.
        "totals": [{"judge": 0, "red": 10, "blue": 9}],
        "timeline": [{"cards": [{"judge": 0}], "red_round_probability": 4 / 5}],
    },
    # The cancelled bout is not among his, and each of the others counts once.
    "boxing/ring/athletes/fin-adair": {"record": {"wins": 0, "losses": 1}},
    "mma/mat/athletes/ida-brandt": {"record": {"wins": 1, "losses": 0}},
    "air/main": {
        "contest": BOUT_4,
        "graphics": [{"name": "bug", "options": {"position": "top"}}],
        "clock": {
            "running": True,
            "phase": "rest",
            "seconds": 42.5,
            "at": 1_743_796_800_000,
            "round_seconds": 300,
            "rest_seconds": 60,
        },
    },
    "air/ring%202": {"contest": None, "graphics": [], "clock": None},
    "brands/main": {"brands": {"harbour": {"short_name": "HAR", "color": "#0a2240"}}},
    "rejects": {"count": 0},
}

LATER_RESULTS = {
    MATCH: {"away_score": 1, "held_rounds": [], "official_home_wp": 1 / 4},
    BOUT_4: {"result": "blue", "totals": [{"judge": 0}, {"judge": 1, "red": 18, "blue": 20}]},
    "air/main": {"graphics": []},
    "brands/main": {"brands": {"upland": {"short_name": "UPL", "color": None}}},
}
"""What later.jsonl then changes."""
