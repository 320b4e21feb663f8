"""The definitions of `roundcast.columns`, as a module for the browser."""

import json
from dataclasses import asdict

from aiohttp import web

from roundcast.columns import TABLES

MODULE = "column-tables.js"


def column_tables() -> str:
    tables = {name: list(map(asdict, table.values())) for name, table in TABLES.items()}
    return f"export const TABLES = {json.dumps(tables)};\n"


async def get_column_tables(_request: web.Request) -> web.Response:
    return web.Response(text=column_tables(), content_type="text/javascript")
