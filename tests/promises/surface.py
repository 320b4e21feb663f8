"""Everything that users write code against, as lines of text under headings."""

import asyncio
import inspect
import json
import re
from dataclasses import fields
from pathlib import Path
from typing import get_args

import click
from pydantic import BaseModel, TypeAdapter

import roundcast
from roundcast.api import Connection
from roundcast.cli import main
from roundcast.models.codec import parse_event
from roundcast.service import Service
from roundcast.settings import Settings, variable
from roundcast.streams.log import append_events
from roundcast.streams.store import Keys
from roundcast.web.app import create_app
from roundcast.web.catalogue import RELAYED, VIEWS
from roundcast.web.feed_rows import FEEDS
from roundcast.web.feeds import FORMATS
from roundcast.web.overlays import described

RECORDS = Path(__file__).with_name("version_1") / "records.jsonl"
KEYS = Keys(Settings().namespace)
TABLE_ATTRIBUTES = ("name", "rounds", "margins", "win_probability", "leverage", "neutral")
AGENT_APP = ("__init__", "round_results", "bout_completed", "view")
BOUNDS = {"minimum": ">=", "maximum": "<=", "minLength": "length>=", "maxLength": "length<="}


def python_names():
    table = roundcast.load_table()
    members = {
        "Scores": {name: one for name, one in vars(roundcast.Scores).items() if name[0] != "_"},
        "Table": {name: getattr(table, name) for name in TABLE_ATTRIBUTES},
    }
    for name in roundcast.__all__:
        yield "python roundcast", _python_name(name, getattr(roundcast, name))
    for owner, attributes in members.items():
        for name, value in attributes.items():
            yield f"python roundcast.{owner}", _python_name(name, value)
    for name in Connection.__annotations__:
        yield "python **connection", name


def commands(command=main, heading="command roundcast"):
    # An argument is known by its position, and its name is free to change.
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        yield heading, _parameter(f"argument {position}", argument.to_info_dict())
    for option in command.params:
        if option not in arguments:
            for flag in (*option.opts, *option.secondary_opts):
                yield heading, _parameter(flag, option.to_info_dict())
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield heading, name
            yield from commands(command.get_command(context, name), f"{heading} {name}")


def faust_app():
    from roundcast.streams.agent_app import AgentApp
    from roundcast.streams.app import app

    for name in AGENT_APP:
        yield (
            "python roundcast.streams.agent_app.AgentApp",
            _python_name(name, vars(AgentApp)[name]),
        )
    app.discover()
    for name, agent in app.agents.items():
        yield "faust -A roundcast.streams.app", f"{name} on {agent.channel.get_topic_name()}"


def variables():
    for setting in fields(Settings):
        yield "environment", variable(setting.name) + _default(setting.default)


def routes():
    app = create_app(Service(log=None, store=None, views=None, keys=KEYS), Settings())
    for route in app.router.routes():
        if route.method != "HEAD":
            yield "routes", f"{route.method} {route.resource.canonical}"
    for name in described()["overlays"]:
        yield "routes", f"GET /overlays/{name}"
    for name in FEEDS:
        yield "routes", f"GET /feeds/{name}.{{format}}"
    yield from (("feed formats", extension) for extension in FORMATS)


def topics():
    class Recorder(list):
        async def append(self, messages):
            self.extend((message.topic, message.key.decode()) for message in messages)

    for event in map(parse_event, RECORDS.read_bytes().splitlines()):
        asyncio.run(append_events(sent := Recorder(), KEYS.namespace, [event]))
        [(topic, key)] = sent
        for name in ("season", "sport", "pool"):
            if hasattr(event, name):
                key = key.replace(getattr(event, name), f"{{{name}}}")
        yield f"topic {topic}", f"{event.type}, keyed by {key}"


def events():
    for kind in get_args(roundcast.Event):
        schema = kind.model_json_schema()
        for line in _fields(schema, schema.get("$defs")):
            yield f"event {kind.model_fields['type'].default}", line


def views():
    for path, kind in VIEWS.items():
        if path in RELAYED:
            yield "routes", f"GET /v1/{path}"
            continue
        schema = TypeAdapter(kind).json_schema(mode="serialization")
        yield f"view {path}", f"at the key {KEYS.view(path)}"
        yield from ((f"view {path}", line) for line in _fields(schema, schema.get("$defs")))


def surface():
    """Each promise as its heading and its line, once."""
    parts = (python_names, commands, faust_app, variables, routes, topics, events, views)
    return list(dict.fromkeys(promise for part in parts for promise in part()))


def each_choice(promises):
    """A command that takes `a|b` has made two promises, and may come to take `c` as well."""
    for heading, line in promises:
        if call := re.fullmatch(r"(\w+\((?:.*, )?\*\w*), (\w+=.*)\)", line):
            # Likewise each option that can only be given by name is a promise of its own.
            yield from ((heading, f"{call[1]}, {option})") for option in call[2].split(", "))
            continue
        choices = re.search(r"\S+(\|\S+)+", line) if heading.startswith("command") else None
        for choice in choices[0].split("|") if choices else [""]:
            yield heading, line.replace(choices[0], choice) if choices else line


def as_text(promises):
    sections = {}
    for heading, line in promises:
        sections.setdefault(heading, [heading]).append(f"  {line}")
    return "\n\n".join(map("\n".join, sections.values()))


def from_text(text):
    heading = None
    for line in text.splitlines():
        if line.startswith(" "):
            yield heading, line.strip()
        elif line and not line.startswith("#"):
            heading = line


def _python_name(name, value):
    if inspect.isroutine(value) and callable(value):
        # Annotations are left out, as each version of Python spells them in its own way.
        parameters = inspect.signature(value).parameters.values()
        bare = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
        return f"{name}{inspect.Signature(bare)}"
    if inspect.isclass(value) and issubclass(value, Exception):
        return f"class {name}({value.__base__.__name__})"
    if inspect.isclass(value):
        return f"class {name}{'(BaseModel)' * issubclass(value, BaseModel)}"
    return name


def _parameter(name, info):
    if info.get("is_flag"):
        return name
    words = [name, "|".join(info["type"].get("choices", ["VALUE"]))]
    if info["multiple"] or info["nargs"] == -1:
        words.append("...")
    if info["required"]:
        words.append("(required)")
    return " ".join(words) + _default(info["default"])


def _default(value):
    return "" if value in (None, ()) else f" = {value}"


def _fields(schema, definitions, prefix=""):
    """Each field by its dotted path, so that no name of a class is pinned."""
    for name, field in schema["properties"].items():
        is_optional = name not in schema.get("required", ()) and name != "type"
        default = _default(field.get("default")) if is_optional else ""
        yield f"{prefix}{name}{'?' * is_optional}: {_kind(field, definitions)}{default}"
        for suffix, inner in _objects_in(field, definitions):
            yield from _fields(inner, definitions, f"{prefix}{name}{suffix}.")


def _objects_in(schema, definitions, suffix=""):
    schema = _resolved(schema, definitions)
    if "properties" in schema:
        yield suffix, schema
    if "items" in schema:
        yield from _objects_in(schema["items"], definitions, f"{suffix}[]")
    if isinstance(values := schema.get("additionalProperties"), dict):
        yield from _objects_in(values, definitions, f"{suffix}.*")
    for choice in schema.get("anyOf", ()):
        yield from _objects_in(choice, definitions, suffix)


def _kind(schema, definitions):
    match _resolved(schema, definitions):
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(_kind(choice, definitions) for choice in choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"const": value}:
            return json.dumps(value)
        case {"items": items}:
            return f"[{_kind(items, definitions)}]"
        case {"additionalProperties": dict(values)}:
            return f"{{{_kind(values, definitions)}}}"
        case plain:
            bounds = [f"{sign}{plain[key]}" for key, sign in BOUNDS.items() if key in plain]
            return " ".join([plain.get("format", plain["type"]), *bounds])


def _resolved(schema, definitions):
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
