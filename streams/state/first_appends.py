"""When the revisions of a contest's facts first came, which the standing versions forget.

A fact that has had one version, and no void, is not here: its time is that of the version.
"""

import orjson

from roundcast.models.core.appends import Append
from roundcast.models.core.event import Event
from roundcast.models.events import withdraws

# The lowest are kept, so that what is kept does not depend on the order of arrival.
MOST_REVISIONS = 200


class FirstAppends:
    __slots__ = ("by_fact",)

    def __init__(self, stored: bytes = b"") -> None:
        self.by_fact: dict[str, dict[tuple[int, bool], int]] = {
            fact: {(revision, is_void): ms for revision, is_void, ms in versions}
            for fact, versions in (orjson.loads(stored).items() if stored else ())
        }

    def note(self, event: Event, appended_ms: int) -> bool:
        """Return whether that was news."""
        versions = self.by_fact.setdefault(event.fact, {})
        version = event.revision, withdraws(event)
        if versions.get(version, appended_ms + 1) <= appended_ms:
            return False
        versions[version] = appended_ms
        if len(versions) > MOST_REVISIONS:
            del versions[max(versions)]
        return version in versions

    def times(self) -> list[int]:
        return [ms for versions in self.by_fact.values() for ms in versions.values()]

    def appends(self) -> dict[str, list[Append]]:
        return {
            fact: sorted(Append(ms, is_void) for (_, is_void), ms in versions.items())
            for fact, versions in self.by_fact.items()
        }

    def encode(self) -> bytes:
        return orjson.dumps(
            {
                fact: [(*version, ms) for version, ms in versions.items()]
                for fact, versions in self.by_fact.items()
            }
        )
