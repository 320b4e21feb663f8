"""The columns of the exports of cards."""

from roundcast.analysis.writers import Column

CORNERS = ("red", "blue")
JUDGES = ("unofficial", *(f"judge_{number}" for number in range(1, 6)))
"""By the judge's number."""

_FIGURES = (
    Column("strikes_landed", "integer", "significant strikes, or punches, landed"),
    Column("strikes_attempted", "integer", "significant strikes, or punches, attempted"),
    Column("head_strikes_landed", "integer", "strikes landed to the head"),
    Column("knockdowns", "integer", "knockdowns scored"),
    Column("takedowns", "integer", "takedowns completed"),
    Column("takedowns_attempted", "integer", "takedowns attempted"),
    Column("submission_attempts", "integer", "submission attempts"),
    Column("control_seconds", "number", "seconds in control"),
)


def _by_judge(suffix: str, what: str) -> list[Column]:
    scorers = ["the unofficial card", *(f"judge {n}'s card" for n in range(1, len(JUDGES)))]
    return [
        Column(f"{judge}_{corner}_{suffix}", "integer", f"{corner.title()}'s {what} on {scorer}.")
        for judge, scorer in zip(JUDGES, scorers, strict=True)
        for corner in CORNERS
    ]


_BOUT = (
    Column("card", "text", "The card's id."),
    Column("bout_id", "text", "The bout's id within its card."),
    Column("date", "date", "The day of the bout."),
    Column("order", "integer", "The bout's place in the running order, lowest first."),
    Column("sport", "text", "`boxing` or `mma`."),
    Column("pool", "text", "The careers that the result goes into."),
    Column("division", "text", "The division, as the feed spelled it."),
    Column("title", "text", "The belt at stake: `none`, `interim` or `undisputed`."),
    Column("status", "text", "Where the bout stands, such as `live` or `final`."),
    Column("scoring", "text", "`open` or `closed`."),
    Column("table", "text", "The name of the win probability table that scored the bout."),
    Column("red_id", "text", "The red corner's id, as the card has it."),
    Column("red_name", "text", "The red corner's name."),
    Column("blue_id", "text", "The blue corner's id, as the card has it."),
    Column("blue_name", "text", "The blue corner's name."),
    Column("rounds", "integer", "The bout's scheduled rounds."),
    Column("result", "text", "The bout's result: `red`, `blue`, `draw` or `no_contest`."),
    Column("method", "text", "How it ended: `ko`, `submission`, `decision`, `dq` or `other`."),
)

BOUT_ROUNDS = (
    *_BOUT,
    Column("round", "integer", "The round's number."),
    Column("red_wp_before", "number", "Red's win probability before this round, 0 to 1."),
    Column("red_wp_after", "number", "The same after it, or the outcome if the bout ended in it."),
    Column("leverage", "number", "How much this round mattered beforehand. 1 is average."),
    Column("red_wpa", "number", "Red's win probability added. 0 unless credited."),
    Column("blue_wpa", "number", "Blue's win probability added. 0 unless credited."),
    Column("credited", "boolean", "False for a disqualification or a no contest."),
    Column("red_round_probability", "number", "The chance that a judge gave red the round."),
    Column("red_deducted", "integer", "The points taken from red in this round."),
    Column("blue_deducted", "integer", "The points taken from blue in this round."),
    *_by_judge("points", "points, before deductions,"),
    *(
        Column(f"{corner}_{name}", kind, f"{corner.title()}'s {about}.")
        for name, kind, about in _FIGURES
        for corner in CORNERS
    ),
)

CARD_BOUTS = (
    *_BOUT,
    Column("decision", "text", "How the judges agreed: `unanimous`, `majority` or `split`."),
    Column("technical", "boolean", "Whether it went to the cards before the last bell."),
    Column("round", "integer", "The round that it ended in, or that is under way or next."),
    Column("time_seconds", "number", "The time gone in the round that it ended in."),
    Column("detail", "text", "Such as `rear-naked choke`, or why it was cancelled."),
    Column("opening_red_wp", "number", "Red's win probability before the bell, 0 to 1."),
    Column("red_wp", "number", "Red's win probability now. Null for a no contest."),
    *_by_judge("total", "total, less deductions,"),
)
