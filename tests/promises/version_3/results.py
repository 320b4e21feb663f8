"""What log.sql gives, worked by hand. A view may have more fields than these.

The `serve` of commit d846e12 wrote that log, and its `params` wrote params.toml, which ranks a
boxer with two bouts. In the table `coin-toss` each of three rounds goes by a point, either way with
even chances.
"""

HELD = "seasons/2026/matches/2"


def record(wins, losses, draws=0):
    return {"record": {"wins": wins, "losses": losses, "draws": draws}}


RESULTS = {
    "seasons/2026/matches/1": {
        "status": "final",
        "week": 1,
        "winner": "home",
        "timeline": [{"home_wp_after": chance} for chance in (3 / 4, 1 / 2, 1)],
    },
    # The hold keeps round 1 as first entered on air, and both its correction and round 2 off.
    HELD: {"home_score": 1, "away_score": 0, "home_wp": 3 / 4, "held_rounds": [1, 2]},
    "seasons/2026/fighters/ana-n%C3%BA%C3%B1ez": {"rounds": 3, "wpa": 1 / 4 + 1 / 2 - 1 / 4},
    "seasons/2026/teams": {
        "teams": [
            {"name": "Harbour", "wins": 1, "losses": 0, "points_for": 2},
            {"name": "Upland", "wins": 0, "losses": 1, "points_for": 1},
        ]
    },
    "cards/spring/bouts/1": {"result": "blue", "method": "dq"},
    "cards/spring/bouts/2": {"result": "blue", "method": "submission", "time_seconds": 130},
    # The feed also reported the card's first bout, as Marlo's. It counts once, as corrected.
    "boxing/ring/athletes/lev-marlo": record(1, 1),
    "boxing/ring/athletes/nico-tarn": record(1, 0, 1),
    # His win was voided.
    "boxing/ring/athletes/otto-brisk": record(0, 1, 1),
    "mma/mat/athletes/pia-quill": record(1, 1),
    "mma/mat/athletes/rhea-stroud": record(1, 1),
    # By the default parameters, nobody has the bouts to be ranked. Of the boxers, only Tarn has
    # met someone who already had a win or a loss, which a score needs.
    "boxing/ring/ranking": {"athletes": [{"id": "nico-tarn"}]},
    "rejects": {"count": 0},
}

LATER_RESULTS = {
    HELD: {"home_score": 0, "away_score": 2, "home_wp": 0, "held_rounds": []},
    # Her second round is now a win, from an even start.
    "seasons/2026/fighters/ana-n%C3%BA%C3%B1ez": {"rounds": 3, "wpa": 1 / 4 + 1 / 2 + 1 / 4},
    "mma/mat/athletes/pia-quill": record(1, 0),
    "mma/mat/athletes/rhea-stroud": record(0, 1),
}
"""What later.jsonl then changes: it releases the hold, and overturns the second bout."""
