"""An overlay's connection, which remembers all that it was told."""

import json
import threading
import time
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urlencode


class Overlay(threading.Thread):
    """`told` has each message of a stream in order. It reconnects, as a real overlay does."""

    def __init__(self, url, *paths):
        super().__init__(daemon=True)
        self.url = f"{url}/v1/stream?{urlencode([('view', path) for path in paths])}"
        self.told = []
        self.state, self.views = "offline", {}
        self._finish = threading.Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self._finish.set()

    def run(self):
        while not self._finish.is_set():
            with (
                suppress(OSError, HTTPException),
                urllib.request.urlopen(self.url, timeout=7) as stream,
            ):
                for line in stream:
                    if self._finish.is_set():
                        return
                    if line.startswith(b"data:") and line.endswith(b"\n"):
                        self.hear(json.loads(line[5:]))
            self.hear({"state": "offline"})
            time.sleep(0.05)

    def hear(self, message):
        if "state" in message:
            self.state = message["state"]
        else:
            self.views[message["path"]] = message["view"]
        self.told.append(message)

    def scores(self):
        """Each home score that it has shown, with None for a blank."""
        views = [message["view"] for message in self.told if "view" in message]
        return [view and view["home_score"] for view in views]
