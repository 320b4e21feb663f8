"""Each way in to a running service. All give the warnings, and raise `Refused`."""

import json
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import roundcast
from tests.harness import as_variables
from tests.harness import roundcast as run
from tests.streams.feeds import as_lines


class Refused(Exception):
    pass


def connection(serve, by_url=False):
    if by_url:
        return {"url": serve.url, "token": "secret"}
    variables = as_variables(serve.options).items()
    return {name.removeprefix("ROUNDCAST_").lower(): value for name, value in variables}


def post(serve, file, season, replace):
    kind = "text/csv" if file.suffix == ".csv" else "application/x-ndjson"
    query = {"replace": str(replace).lower()} | ({"season": season} if season else {})
    headers = {"Content-Type": kind, "Authorization": "Bearer secret"}
    request = Request(f"{serve.url}/v1/events?{urlencode(query)}", file.read_bytes(), headers)
    try:
        with urlopen(request) as response:
            return " ".join(json.load(response)["warnings"])
    except HTTPError as error:
        with error:
            if error.code != 409:
                raise
            raise Refused(json.load(error)["error"]) from None


def command(serve, file, season, replace, by_url=False):
    options = connection(serve, by_url) | ({"season": season} if season else {})
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    done = run("publish", file, *words, *["--replace"] * replace, cwd=file.parent)
    if done.returncode:
        raise Refused(done.stderr)
    return done.stderr


def python(serve, file, season, replace, by_url=False):
    try:
        events = roundcast.read_events(file, season=season)
        return " ".join(roundcast.publish(events, replace=replace, **connection(serve, by_url)))
    except roundcast.BadInput as error:
        raise Refused(error) from None


def python_by_url(*arguments):
    return python(*arguments, by_url=True)


def command_by_url(*arguments):
    return command(*arguments, by_url=True)


WAYS = [post, command, command_by_url, python, python_by_url]


class Sender:
    def __init__(self, serve, way, folder):
        self._serve, self._way, self._folder = serve, way, folder

    def events(self, *events, replace=False):
        return self._send("events.jsonl", as_lines(events), None, replace)

    def sheet(self, text, season=None, replace=False):
        return self._send("sheet.csv", text, season, replace)

    def _send(self, name, text, season, replace):
        (file := self._folder / name).write_text(text)
        return self._way(self._serve, file, season, replace)
