"""The TOML file that overrides the career parameters."""

import textwrap
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_json

from roundcast.errors import BadInput, Problem, TooLarge
from roundcast.models.parameters import Parameters
from roundcast.reading.findings import hint, quoted, refusal
from roundcast.reading.text import decode

FORMAT_VERSION = 1
MAX_FILE_BYTES = 64 * 1024
TOO_DEEP = "is nested too deeply to be a parameter file"

_RULES = {
    "bool_type": "must be true or false",
    "float_type": "must be a number",
    "int_type": "must be a whole number",
    "model_type": "must be a table",
    "tuple_type": "must be a list",
}


def load_parameters(path: Path | None) -> Parameters:
    """The defaults with the file's values over them, or `BadInput` naming each wrong one."""
    if path is None:
        return Parameters()
    given = _read_toml(path)
    if (version := given.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        cause = f"must be {FORMAT_VERSION}, not {_brief(version)}"
        raise BadInput([Problem(str(path), "format_version", cause)])
    try:
        # By way of JSON, where strict rules take a list for a tuple but not "5" for a number.
        merged = to_json(_overlay(Parameters().model_dump(), given))
        return Parameters.model_validate_json(merged, strict=True)
    except ValidationError as error:
        raise BadInput([_problem(path, detail) for detail in error.errors()]) from None
    except ValueError:
        raise refusal(str(path), TOO_DEEP) from None


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise refusal(str(path), f"cannot read the parameter file: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge([Problem(str(path), None, "a parameter file is at most 64 KiB")])
    try:
        # Only a comment can hold an accent, so a doubtful code page changes no value.
        text, _ = decode(data, str(path))
        # Text copied from a web page has no-break spaces, which no editor shows.
        return tomllib.loads(text.replace("\xa0", " "))
    except BadInput:
        raise refusal(str(path), "not text in a known encoding; save it as UTF-8") from None
    except RecursionError:
        raise refusal(str(path), TOO_DEEP) from None
    except ValueError as error:
        raise refusal(str(path), f"not valid TOML: {error}") from None


def _overlay(default: object, given: object) -> object:
    if isinstance(default, dict) and isinstance(given, dict):
        return default | {key: _overlay(default.get(key), value) for key, value in given.items()}
    return given


def _problem(path: Path, detail: ErrorDetails) -> Problem:
    # The numbers in a location are places in a list.
    key = ".".join(part for part in detail["loc"] if isinstance(part, str))
    if detail["type"] == "extra_forbidden":
        cause = f"is not a parameter{_suggestion(key)}"
    elif detail["type"] == "value_error":
        cause = detail["msg"].removeprefix("Value error, ")
    else:
        rule = _RULES.get(detail["type"], detail["msg"].replace("Input should", "must"))
        cause = f"{rule}, not {_brief(detail['input'])}"
    return Problem(str(path), key if key.isprintable() else quoted(key), cause)


def _suggestion(key: str) -> str:
    """For a name that is misspelt, or else under the wrong table."""
    parent, _, name = key.rpartition(".")
    tables = {"": Parameters(), **dict(_tables(Parameters()))}
    homes = [f"[{home}]" for home, table in tables.items() if home and name in dict(table)]
    if homes:
        return f" here; it belongs under {' or '.join(homes)}"
    return hint(name, dict(tables.get(parent, ()))) or "; `roundcast params` lists them"


def _tables(group: BaseModel, prefix: str = "") -> Iterator[tuple[str, BaseModel]]:
    for name, value in group:
        if isinstance(value, BaseModel):
            yield prefix + name, value
            yield from _tables(value, f"{prefix}{name}.")


def _brief(value: object) -> str:
    return textwrap.shorten(to_json(value).decode(), 40, placeholder="...")
