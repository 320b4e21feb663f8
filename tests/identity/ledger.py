"""A log in memory, with admission in front of it."""

from dataclasses import dataclass

from roundcast.admission import admit
from roundcast.cli.removals import removals_of
from roundcast.models.rules import Rules
from roundcast.models.scoring import forwarded, score
from roundcast.reading.json_events import today
from tests.reading.sheets import read
from tests.streams.feeds import as_events

MATCH = {"season": "2026", "match_id": "6"}


def league_sheet(rounds, date="2020-03-21", match=6, other="Boston"):
    rows = [
        f"{match},{number},{date},{side}"
        for number in range(1, rounds + 1)
        for side in ("Phoenix,Ana,1", f"{other},Bea,0")
    ]
    return "\n".join(["Match,Round,Date,Team,Fighter,Points", *rows])


@dataclass
class Published:
    events: list
    warnings: list
    removals: list


def publish(log, content, replace=False, **options):
    """A sheet."""
    events = read(content, **options).events
    admitted = admit(events, log, today(), replace=replace)
    log += admitted.events
    return Published(admitted.events, admitted.warnings, list(removals_of(events, log)))


def send(log, *events, replace=False):
    """One request of JSON."""
    stands = [*log, *forwarded(log)]
    log += admit(as_events(*events), stands, today(), replace=replace).events
    return log


def shown(log, *fields):
    view = score(log, Rules())["seasons/2026/matches/6"]
    return [view[field] for field in fields]


def records(log, pool="mma/pro"):
    """Every career of a pool, by id."""
    return {
        view["id"]: "{wins}-{losses}-{draws}".format_map(view["record"])
        for path, view in score(log, Rules()).items()
        if path.rpartition("/")[0] == f"{pool}/athletes"
    }
