"""The brands' fold: one view of them all."""

from collections.abc import Sequence
from typing import cast

import orjson

from roundcast.models.air.views import BRAND_SETS, Brand
from roundcast.models.core.aggregate import Aggregate, StateStore
from roundcast.models.events import BrandSet

BRANDS: StateStore[Brand] = StateStore("brands", orjson.dumps, orjson.loads)


class BrandFold:
    def update(self, aggregate: Aggregate, changed: Sequence[str]) -> None:
        for brand_id, (fact,) in aggregate.facts(changed):
            given = cast(BrandSet, fact)
            brand: Brand = {"short_name": given.short_name or None, "color": given.color}
            aggregate.put(BRANDS, brand_id, brand if any(brand.values()) else None)
        aggregate.defer("brands")

    def follow_up(self, aggregate: Aggregate, task: str) -> None:
        aggregate.show(
            aggregate.path, {"brands": dict(sorted(aggregate.everything(BRANDS).items()))}
        )
        aggregate.enlist(BRAND_SETS.path, aggregate.path, {"path": aggregate.path})
