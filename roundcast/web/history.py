"""The recent versions of one view, from which any delay can be read."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

_SEEN_AT = attrgetter("seen_at")


class Version(NamedTuple):
    seen_at: float
    """When this server learned of it, which is never before it happened."""
    body: bytes


class History:
    def __init__(self) -> None:
        self._versions: list[Version] = []
        self.past_bytes = 0
        """The size of all but the latest version."""

    @property
    def latest(self) -> Version | None:
        return self._versions[-1] if self._versions else None

    def add(self, version: Version) -> None:
        if self.latest:
            self.past_bytes += len(self.latest.body)
        self._versions.append(version)

    def at(self, moment: float) -> Version | None:
        """What stood then, or None if this history had not begun."""
        known = self._count_until(moment)
        return self._versions[known - 1] if known else None

    def next_change(self, moment: float) -> float | None:
        known = self._count_until(moment)
        return self._versions[known].seen_at if known < len(self._versions) else None

    def forget_before(self, moment: float) -> None:
        self._keep(self._versions[max(self._count_until(moment) - 1, 0) :])

    def thin(self) -> None:
        """Drop every second version. Some changes will then show late, and none early."""
        self._keep(self._versions[:-2:2] + self._versions[-1:])

    def _count_until(self, moment: float) -> int:
        return bisect_right(self._versions, moment, key=_SEEN_AT)

    def _keep(self, versions: list[Version]) -> None:
        self._versions = versions
        self.past_bytes = sum(len(version.body) for version in versions[:-1])
