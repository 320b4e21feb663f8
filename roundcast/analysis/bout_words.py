"""A bout in words, from its view or its summary."""

from roundcast.analysis.figures import chance, clock, counted
from roundcast.analysis.source import View

STOPPAGES = {"ko": "KO/TKO", "submission": "submission", "dq": "disqualification"}


def name_of(bout: View, corner: str) -> str:
    return str(bout[corner]["name"]) if bout[corner] else corner.capitalize()


def pairing(bout: View) -> str:
    return f"{name_of(bout, 'red')} v {name_of(bout, 'blue')}"


def ending(bout: View) -> str:
    """`split decision`, `majority draw` or `KO/TKO, round 2, 1:34`. Empty if nothing is known."""
    went_the_distance = bout["method"] == "decision" and not bout["technical"]
    parts = [_method(bout)]
    if bout["round"] and not went_the_distance:
        parts.append(f"round {bout['round']}")
        parts += [] if bout["time_seconds"] is None else [clock(bout["time_seconds"])]
    return ", ".join(filter(None, parts))


def state(bout: View) -> str:
    """The result, or where the bout stands and who is favoured."""
    detail = f" ({bout['detail']})" if bout["detail"] else ""
    match bout["status"], bout["result"]:
        case "final", ("red" | "blue" as winner):
            joint = " by " if _method(bout) else " in " if ending(bout) else ""
            return f"{name_of(bout, winner)} won{joint}{ending(bout)}{detail}"
        case "final", _:
            return ending(bout).capitalize() + detail
        case "cancelled", _:
            return "Cancelled" + detail
        case "waiting", _:
            return "Waiting for its schedule"
        case "scheduled", _:
            stage = f"Scheduled for {counted(bout['rounds'], 'round')}"
        case "live", _:
            stage = f"Round {bout['round']} of {bout['rounds']}"
        case _:
            stage = "Awaiting the decision"
    if bout["red_wp"] is None:
        return stage
    favourite = name_of(bout, "red" if bout["red_wp"] >= 0.5 else "blue")
    return f"{stage}, {favourite} {chance(max(bout['red_wp'], 1 - bout['red_wp']))} to win"


def judge_name(judge: int) -> str:
    return f"Judge {judge}" if judge else "Unofficial"


def _method(bout: View) -> str:
    if bout["result"] == "no_contest":
        return "no contest"
    if bout["result"] != "draw" and bout["method"] != "decision":
        return STOPPAGES.get(bout["method"], "stoppage" if bout["method"] else "")
    kind = "draw" if bout["result"] == "draw" else "decision"
    return " ".join(filter(None, ["technical" * bout["technical"], bout["decision"], kind]))
