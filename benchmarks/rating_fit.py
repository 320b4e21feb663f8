"""Maximum likelihood for the rating engine's constants, by running the engine itself."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from roundcast.models.core.draft import Draft
from roundcast.models.events import BoutCompleted
from roundcast.models.mma import MmaParameters
from roundcast.models.mma.journal import Journal
from roundcast.models.mma.parameters import ForecastConstants, RatingConstants, Tiers
from roundcast.models.mma.ratings import rating
from roundcast.models.mma.ratings.forecast import TRAITS, Attributes, edges, observe

Floats = NDArray[np.float64]

START = {
    "debut_variance": 1.0,
    "variance_a_year": 0.1,
    "clear_win": 0.3,
    "finish": 0.2,
    "strikes": 1.0,
    "accuracy": 0.7,
    "takedowns": 0.2,
    "control": 0.5,
}
BARE_START = {"bare_clear": 1.0, "bare_narrow": 0.5}
PRIOR_PRECISION = 3.0
"""A weak pull towards the start, for constants that the bouts barely tell apart."""
RIDGE = np.array([0.0 if trait == "age" else 100.0 for trait in TRAITS])
"""The pull of a trait's weight towards 0, for an edge of variance 1. Age is beyond doubt."""
SMALLEST = 0.01
"""No rating constant may count a lead against the fighter who had it."""
STEPS, NUDGE = 5, 1e-6
ELITE_SHARE = 1 / 20


class _Sample:
    """Bouts with a result, in order, reduced to what does not depend on the constants."""

    def __init__(self, bouts: Sequence[BoutCompleted], first_year: int) -> None:
        self._bouts = [
            (b.red.athlete_id, b.blue.athlete_id, b.date.toordinal(), rating.evidence_of(b))
            for b in bouts
        ]
        self._fitted = np.array([b.date.year >= first_year and b.result != "draw" for b in bouts])
        self.red_won = np.array([b.result == "red" for b in bouts], dtype=float)[self._fitted]
        self.edges = _trait_edges(bouts)[self._fitted]

    def skills(self, constants: RatingConstants) -> Floats:
        """Red's and blue's going into each bout."""
        skills: dict[str, rating.Skill] = {}
        means = []
        for red_id, blue_id, day, evidence in self._bouts:
            red = rating.entering(skills.get(red_id), day, constants)
            blue = rating.entering(skills.get(blue_id), day, constants)
            skills[red_id], skills[blue_id] = rating.leaving(red, blue, evidence, constants)
            means.append((red.mean, blue.mean))
        return np.array(means)

    def leads(self, constants: RatingConstants) -> Floats:
        return np.asarray(self.skills(constants)[self._fitted] @ (1, -1))


def refit(bouts: Sequence[BoutCompleted], first_year: int) -> MmaParameters:
    """Fitted to the decided bouts from `first_year` on. The bouts must be in order."""
    counted = [bout for bout in bouts if bout.result != "no_contest"]
    full, bare = _Sample(counted, first_year), _Sample(without_statistics(counted), first_year)
    constants = RatingConstants.model_validate(BARE_START)
    constants, weights = _fit(full, constants, START, np.zeros(len(full.red_won)), full.edges)
    # A feed without statistics shares every constant but two.
    constants, _ = _fit(bare, constants, BARE_START, bare.edges @ weights, bare.edges[:, :0])
    elite_skill = np.quantile(full.skills(constants), 1 - ELITE_SHARE)
    points = (Tiers().elite - rating.DEBUT_RATING) / elite_skill
    return MmaParameters(
        rating=RatingConstants(**_rounded(dict(constants) | {"points": points})),
        forecast=ForecastConstants(**_rounded(dict(zip(TRAITS, weights, strict=True)))),
    )


def without_statistics(bouts: Sequence[BoutCompleted]) -> list[BoutCompleted]:
    none = {"stats": None}
    return [
        bout.model_copy(
            update={
                "red": bout.red.model_copy(update=none),
                "blue": bout.blue.model_copy(update=none),
            }
        )
        for bout in bouts
    ]


def _fit(
    sample: _Sample, held: RatingConstants, start: dict[str, float], offset: Floats, edges: Floats
) -> tuple[RatingConstants, Floats]:
    """Gauss-Newton steps on the rating constants in `start`, and a weight for each edge."""
    size = len(start)

    def constants(values: Floats) -> RatingConstants:
        return held.model_copy(update=dict(zip(start, values.tolist(), strict=True)))

    prior = np.array([*start.values(), *np.zeros(edges.shape[1])])
    ridge = RIDGE[: edges.shape[1]] * edges.var(axis=0) + NUDGE
    pull = np.array([*np.full(size, PRIOR_PRECISION), *ridge])
    values = prior.copy()
    for _ in range(STEPS):
        leads, slopes = _with_slopes(lambda at: sample.leads(constants(at)), values[:size])
        slopes = np.hstack([slopes, edges])
        chance = 1 / (1 + np.exp(-(leads + offset + edges @ values[size:])))
        gradient = slopes.T @ (sample.red_won - chance) - pull * (values - prior)
        curvature = (slopes.T * (chance * (1 - chance))) @ slopes + np.diag(pull)
        values += np.linalg.solve(curvature, gradient)
        values[:size] = np.maximum(values[:size], SMALLEST)
    return constants(values[:size]), values[size:]


def _with_slopes(function: Callable[[Floats], Floats], at: Floats) -> tuple[Floats, Floats]:
    here = function(at)
    nudged = [function(at + nudge) for nudge in NUDGE * np.eye(len(at))]
    return here, (np.column_stack(nudged) - here[:, None]) / NUDGE


def _trait_edges(bouts: Sequence[BoutCompleted]) -> Floats:
    pool = Journal(Draft("mma/fit"), {})
    attributes: defaultdict[str, Attributes] = defaultdict(Attributes)
    rows = []
    for bout in bouts:
        red, blue = attributes[bout.red.athlete_id], attributes[bout.blue.athlete_id]
        red.weigh_in(bout.red)
        blue.weigh_in(bout.blue)
        rows.append(edges(red, blue))
        observe(pool, bout, red, blue)
    return np.array(rows)


def _rounded(values: dict[str, float]) -> dict[str, float]:
    return {name: float(f"{value:.3g}") for name, value in values.items()}
