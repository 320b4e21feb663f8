"""The one key that a feed's several spellings of a team or a category come to."""

import re
from functools import lru_cache

from roundcast.models.core.fields import id_from_name

_APOSTROPHES = re.compile("[‘’ʻʼ`´]")


@lru_cache(maxsize=2**12)
def team_id_of(name: str) -> str:
    """`Hell’s Kitchen` is `hell's-kitchen`."""
    return id_from_name(_APOSTROPHES.sub("'", name))
