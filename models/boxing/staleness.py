"""Finds the profiles that the mean level has moved, as `careers.staleness` does for a date."""

from roundcast.models.boxing.career import BoxingCareer
from roundcast.models.careers import next_outside
from roundcast.models.core.aggregate import Aggregate

BY_MU_GLOBAL = "mu_global"


def file_by_mu_global(pool: Aggregate, career: BoxingCareer, mu_global: float | None) -> None:
    # With as many high risks as low ones, the risk factor is 50 whatever the mean.
    balanced = career.tally.risks.high == career.tally.risks.low
    pool.place(BY_MU_GLOBAL, career.id, None if balanced else _tenths(mu_global))


def moved_by_mu_global(pool: Aggregate, mu_global: float | None) -> list[str]:
    return next_outside(pool, BY_MU_GLOBAL, [(_tenths(mu_global), _tenths(mu_global))])


def _tenths(mu_global: float | None) -> int:
    return round(10 * (mu_global or 0))
