"""The brands' fold: one view of them all."""

from collections.abc import Sequence
from typing import cast

import orjson

from roundcast.models.air.views import BRAND_SETS, Brand
from roundcast.models.core.unit import Shelf, Unit
from roundcast.models.events import BrandSet

BRANDS: Shelf[Brand] = Shelf("brands", orjson.dumps, orjson.loads)


class BrandFold:
    def update(self, unit: Unit, changed: Sequence[str]) -> None:
        for brand_id, (fact,) in unit.facts(changed):
            given = cast(BrandSet, fact)
            brand: Brand = {"short_name": given.short_name or None, "color": given.color}
            unit.put(BRANDS, brand_id, brand if any(brand.values()) else None)
        unit.defer("brands")

    def follow_up(self, unit: Unit, task: str) -> None:
        unit.show(unit.path, {"brands": dict(sorted(unit.everything(BRANDS).items()))})
        unit.enlist(BRAND_SETS.path, unit.path, {"path": unit.path})
