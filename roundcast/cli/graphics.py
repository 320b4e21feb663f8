"""`roundcast graphics`: an overlay as files for a playout system."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from pydantic.color import COLORS_BY_NAME

from roundcast.cli.options import Callback, with_settings
from roundcast.settings import Settings, flag
from roundcast.web.overlays import Overlay, described

_CSS_COLORS = COLORS_BY_NAME | {"rebeccapurple": (102, 51, 153)}
# Any other path may be where a reverse proxy has put the server.
_OWN_ROUTE = re.compile(r"/(console|control|healthz|overlays/[\w-]+|feeds/[\w.-]+|v1(/.*)?)$")


def _color(text: str) -> str:
    """As `#rrggbb`, the only form that an OGraf manifest allows."""
    if named := _CSS_COLORS.get(text.lower()):
        return f"#{bytes(named).hex()}"
    digits = text.removeprefix("#").lower()
    if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
        raise ValueError(f"{text!r} is not hex digits or a CSS colour's name, as e5383b or navy is")
    return f"#{digits}" if len(digits) == 6 else "#" + "".join(digit * 2 for digit in digits)


def _check_server(url: str) -> None:
    """By its form alone, since the files are often saved while the server is down."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or re.search(r"[\s\\]|^\w+://https?:", url):
            raise ValueError("it needs a host, as http://192.168.1.20:8080 has")
        if parts.hostname in ("0.0.0.0", "::"):
            raise ValueError("a server listens there, and is reached by its machine's own address")
        if "@" in parts.netloc:
            raise ValueError("overlays send no user name or password")
        if "?" in url or "#" in url or _OWN_ROUTE.search(parts.path):
            server = f"{parts.scheme}://{parts.netloc}{_OWN_ROUTE.sub('', parts.path)}".rstrip("/")
            raise ValueError(f"that is one of its pages. Give {server}, and any options as flags")
    except ValueError as error:
        raise click.UsageError(f"--url is not a server's address: {error}") from None


def _kind(option: dict[str, Any]) -> dict[str, Any]:
    def text(given: str) -> str:
        if "pattern" in option and not re.fullmatch(option["pattern"], given):
            raise ValueError(f"{given!r} is not like {option['example']}")
        return given

    def number(given: str) -> float:
        if not option["min"] <= float(given) <= option["max"]:
            raise ValueError(f"{given} is not from {option['min']} to {option['max']}")
        return float(given)

    match option["type"]:
        case "choice":
            return {"type": click.Choice(option["choices"], case_sensitive=False)}
        case "number":
            return {"type": number, "metavar": "N"}
        case "color":
            return {"type": _color, "metavar": "COLOR"}
    return {"type": text, "metavar": "TEXT"}


def _with_overlay_options(command: Callback) -> Callback:
    for name, option in reversed(described()["options"].items()):
        command = click.option(flag(name), help=option["about"], **_kind(option))(command)
    return command


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="graphics")
@click.option(
    "--overlay",
    "name",
    type=click.Choice(list(described()["overlays"])),
    default="bug",
    show_default=True,
    help="Which overlay to save.",
)
@with_settings("url", "port")
@_with_overlay_options
def command(settings: Settings, folder: Path, name: str, **given: object) -> None:
    """Save an overlay in FOLDER (default: graphics) for CasparCG, for OGraf and as a page.

    The files need no server to load. They connect to --url, which must be the server's address as
    the playout machine sees it; without it, to --port on that machine itself.
    """
    options = {option: value for option, value in given.items() if value is not None}
    if "match" in options and "season" not in options:
        raise click.UsageError("--match needs --season")
    if "bout" in options and "card" not in options:
        raise click.UsageError("--bout needs --card")
    if "season" in options and "card" in options:
        raise click.UsageError("give --season or --card, not both")
    if settings.url:
        _check_server(settings.url)
    overlay = Overlay(name, settings.url or f"http://127.0.0.1:{settings.port}", options)
    stem = f"roundcast-{name}"
    manifest = json.dumps(overlay.ograf_manifest(main="graphic.mjs"), indent=2) + "\n"
    files = {
        f"browser/{stem}.html": overlay.page(),
        f"casparcg/{stem}.html": overlay.casparcg_template(),
        f"ograf/{stem}/{stem}.ograf.json": manifest,
        f"ograf/{stem}/graphic.mjs": overlay.ograf_module(),
    }
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
        click.echo(folder / path)
    click.echo(f"They read from {overlay.server}.", err=True)
