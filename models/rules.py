"""Everything besides the facts that decides a view."""

import datetime as dt
from dataclasses import dataclass, field

from roundcast.models.parameters import Parameters
from roundcast.wp_tables.library import Library


@dataclass(frozen=True)
class Rules:
    tables: Library = field(default_factory=Library)
    parameters: Parameters = field(default_factory=Parameters)
    as_of: dt.date | None = None
