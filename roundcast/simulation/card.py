"""A simulated night of boxing and MMA, among the athletes of the simulated careers."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, Literal, NamedTuple

from roundcast.models.cards import ROUND_SECONDS, officials_tally, read_bout
from roundcast.models.core.event import Event
from roundcast.models.events import (
    UNOFFICIAL,
    BoutCompleted,
    BoutEnded,
    BoutScheduled,
    BoutStarted,
    Method,
    PointsDeducted,
    RoundFigures,
    RoundScored,
    RoundStats,
    Side,
    Sport,
)
from roundcast.simulation.boxing import simulate_boxing
from roundcast.simulation.mma import simulate_mma

CARD = "Simulated Fight Night"
DATE = dt.date(2025, 12, 31)
"""Just after the simulated careers end."""
ACTIVE_WITHIN = dt.timedelta(days=365)
CONTENDERS = 4
"""A bout's two athletes are drawn from this many of a division's best."""
JUDGES_DOUBT = 0.5
"""The spread of what judges see in a round, where that of rounds themselves is 1."""
_DETAILS = {
    "ko": ("left hook", "right cross", "body shot", "uppercut"),
    "submission": ("rear-naked choke", "armbar", "guillotine choke"),
}


class _Plan(NamedTuple):
    """What a bout is there to show. The seed decides who wins it, and by how much."""

    sport: Sport
    rounds: int
    scoring: Literal["open", "closed"]
    stoppage: tuple[Method, int] | None = None
    knockdown_round: int | None = None
    deduction_round: int | None = None


_RUNNING_ORDER = (
    _Plan("boxing", 6, "closed", knockdown_round=4),
    _Plan("mma", 3, "closed", stoppage=("submission", 2)),
    _Plan("boxing", 8, "open", deduction_round=5),
    _Plan("mma", 3, "closed", stoppage=("ko", 1)),
    _Plan("mma", 5, "open"),
    _Plan("boxing", 12, "closed", stoppage=("ko", 9), knockdown_round=6),
)


def simulate_card(
    seed: int, pool: str = "demo", night: int = 1, date: dt.date = DATE
) -> list[Event]:
    """The running order, and then each bout as it happens.

    The athletes are those of `simulate_boxing` and `simulate_mma` with the same seed and pool.
    """
    random = Random(f"{seed} {night}")
    careers = [*simulate_boxing(seed, pool), *simulate_mma(seed, pool)]
    matchmaker = _Matchmaker((bout for bout in careers if isinstance(bout, BoutCompleted)), random)
    schedules = [
        BoutScheduled(
            card=card_name(night),
            bout_id=str(order),
            order=order,
            date=date,
            pool=pool,
            sport=plan.sport,
            rounds=plan.rounds,
            scoring=plan.scoring,
            **matchmaker.pair(plan.sport),
        )
        for order, plan in enumerate(_RUNNING_ORDER, start=1)
    ]
    events: list[Event] = list(schedules)
    for schedule, plan in zip(schedules, _RUNNING_ORDER, strict=True):
        events += _fight(schedule, plan, random)
    return events


def card_name(night: int) -> str:
    return CARD if night == 1 else f"{CARD} {night}"


class _Matchmaker:
    def __init__(self, careers: Iterable[BoutCompleted], random: Random) -> None:
        self._random = random
        self._form: Counter[tuple[Sport, str]] = Counter()
        """Wins less losses."""
        self._rosters: defaultdict[Sport, dict[str, dict[str, None]]] = defaultdict(dict)
        for bout in careers:
            for side, corner in ("red", bout.red), ("blue", bout.blue):
                if bout.result in ("red", "blue"):
                    self._form[bout.sport, corner.name] += 1 if bout.result == side else -1
                if bout.division and DATE - bout.date < ACTIVE_WITHIN:
                    self._rosters[bout.sport].setdefault(bout.division, {})[corner.name] = None

    def pair(self, sport: Sport) -> dict[str, Any]:
        """Each division has one bout of the night, so nobody has two."""
        division = self._random.choice(sorted(self._rosters[sport]))
        roster = sorted(self._rosters[sport].pop(division), key=lambda n: -self._form[sport, n])
        red, blue = self._random.sample(roster[:CONTENDERS], 2)
        lead = self._form[sport, red] - self._form[sport, blue]
        return {
            "division": division,
            "red": {"name": red},
            "blue": {"name": blue},
            "red_win_probability": round(0.5 + 0.15 * math.tanh(lead / 8), 2),
        }


def _fight(schedule: BoutScheduled, plan: _Plan, random: Random) -> list[Event]:
    ids: dict[str, Any] = {"card": schedule.card, "bout_id": schedule.bout_id}
    edge = random.gauss(2 * schedule.red_win_probability - 1, 0.15)
    method, last = plan.stoppage or ("decision", plan.rounds)
    events: list[Event] = [BoutStarted(**ids)]
    for number in range(1, last + 1):
        dominance, seconds = random.gauss(edge, 1), ROUND_SECONDS[plan.sport]
        ahead: Side = "red" if dominance > 0 else "blue"
        is_stopped = method != "decision" and number == last
        has_knockdown = number == plan.knockdown_round or (is_stopped and method == "ko")
        if number == plan.deduction_round:
            foul = {"corner": random.choice(("red", "blue")), "points": 1, "reason": "low blow"}
            events.append(PointsDeducted.model_validate(ids | foul | {"round": number}))
        if is_stopped:
            seconds = random.randrange(seconds // 4, seconds)
            how: dict[str, Any] = {"method": method, "detail": random.choice(_DETAILS[method])}
            events.append(BoutEnded(**ids, **how, result=ahead, round=number, time_seconds=seconds))
        red, blue = (
            _figures(plan.sport, lead, seconds, has_knockdown and lead > 0, random)
            for lead in (dominance, -dominance)
        )
        events.append(RoundStats(**ids, round=number, red=red, blue=blue))
        if not is_stopped:
            cards = _cards(schedule.judges, dominance, has_knockdown, random)
            events += [RoundScored(**ids, round=number, **card) for card in cards]
    if method == "decision":
        result = officials_tally(read_bout([schedule, *events]))["result"]
        assert result
        events.append(BoutEnded(**ids, result=result, method="decision"))
    return events


def _cards(
    judges: int, dominance: float, has_knockdown: bool, random: Random
) -> Iterator[dict[str, Any]]:
    for judge in range(UNOFFICIAL, judges + 1):
        seen = dominance if has_knockdown else random.gauss(dominance, JUDGES_DOUBT)
        losing = 8 if has_knockdown else 9
        red, blue = (10, losing) if seen > 0 else (losing, 10)
        yield {"judge": judge, "red_points": red, "blue_points": blue}


def _figures(
    sport: Sport, lead: float, seconds: int, knockdown: bool, random: Random
) -> RoundFigures:
    share = math.tanh(lead / 2)
    a_minute = random.uniform(14, 19) if sport == "boxing" else random.uniform(7, 10)
    attempted = round(seconds / 60 * a_minute * (1 + 0.3 * share))
    landed = round(attempted * ((0.3 if sport == "boxing" else 0.45) + 0.12 * share))
    figures = {
        "strikes_landed": landed,
        "strikes_attempted": attempted,
        "knockdowns": int(knockdown),
    }
    if sport == "mma":
        shots = random.randrange(3)
        takedowns = sum(random.random() < 0.38 + 0.3 * share for _ in range(shots))
        figures |= {
            "head_strikes_landed": round(landed * random.uniform(0.5, 0.75)),
            "takedowns": takedowns,
            "takedowns_attempted": shots,
            "control_seconds": round(seconds * takedowns * random.uniform(0.1, 0.2)),
        }
    return RoundFigures.model_validate(figures)
