"""The views that many aggregates add to: `{"count": 2, "matches": [...]}`."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from roundcast.models.core.aggregate import View

ViewPath = Annotated[str, Field(description="The path of its view, or the prefix of its views")]


class Listing(NamedTuple):
    path: str
    field: str
    shape: type

    def view(self, entries: Mapping[str, View]) -> View:
        return {"count": len(entries), self.field: [entries[key] for key in sorted(entries)]}
