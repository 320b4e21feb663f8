"""A sheet as the body of a request, with the command line's options in the query."""

from typing import cast

from aiohttp import web

from roundcast.reading.dates import DATE_ORDERS, DateOrder
from roundcast.reading.options import SheetOptions

SHEET_TYPES = (
    "text/csv",
    "text/tab-separated-values",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
)
SHEET_OPTIONS = {
    "season": "The season of a sheet's rows that name none.",
    "fill": "`COLUMN=VALUE`, for a sheet's column that is missing or blank. Repeat it for more.",
    "column": "`FIELD=HEADING`: the sheet's own heading for a field. Repeat it for more.",
    "home_first": "`true` if a sheet has the home team's row first in each round.",
    "dated_ids": "`true` puts its date before each id, for a sheet whose numbers start again.",
    "date_order": "How a sheet means 03/04/2026: `dmy`, `mdy` or `ymd`.",
    "worksheet": "The one worksheet to read.",
    "replace": "`true` lets a new match or bout take an id that has results. It starts clean.",
}


def sheet_options(request: web.Request) -> SheetOptions:
    query = request.query
    if unknown := sorted(query.keys() - SHEET_OPTIONS.keys()):
        raise web.HTTPBadRequest(text=f"a sheet takes {', '.join(SHEET_OPTIONS)}; not {unknown[0]}")
    if query.get("date_order", DATE_ORDERS[0]) not in DATE_ORDERS:
        raise web.HTTPBadRequest(text=f"date_order must be {' or '.join(DATE_ORDERS)}")
    return SheetOptions(
        season=query.get("season"),
        fill=_pairs(request, "fill"),
        columns=_pairs(request, "column"),
        home_first=is_set(request, "home_first"),
        dated_ids=is_set(request, "dated_ids"),
        date_order=cast(DateOrder | None, query.get("date_order")),
        worksheet=query.get("worksheet"),
        encoding=request.charset,
    )


def is_set(request: web.Request, name: str) -> bool:
    given = request.query.get(name, "false")
    if given not in ("true", "false"):
        raise web.HTTPBadRequest(text=f"{name} must be true or false")
    return given == "true"


def _pairs(request: web.Request, name: str) -> dict[str, str]:
    given = request.query.getall(name, ())
    if not all("=" in pair for pair in given):
        raise web.HTTPBadRequest(text=f"{name} must be a name, = and a value")
    return dict(pair.split("=", 1) for pair in given)
