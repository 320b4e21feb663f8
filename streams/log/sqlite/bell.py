"""Wakes the process that tails a topic of the embedded log, so that it need not wait for its poll.

The bell is a datagram socket in Linux's abstract namespace, which leaves no file among the data.
Only one reader can hold it. Any other, and any on another system, polls.
"""

import asyncio
import hashlib
import os
import socket
from contextlib import suppress
from pathlib import Path


def ring(file: Path, topic: str) -> None:
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as bell:
        bell.sendto(b"!", socket.MSG_DONTWAIT, _address(file, topic))


class Bell:
    def __init__(self, file: Path, topic: str) -> None:
        self._address = _address(file, topic)
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self.is_held = False

    def claim(self) -> None:
        with suppress(OSError):  # It is held already, perhaps by us.
            self._socket.bind(self._address)
            self.is_held = True

    async def wait(self, timeout_s: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                await asyncio.get_running_loop().sock_recv(self._socket, 1)

    def close(self) -> None:
        self._socket.close()


def _address(file: Path, topic: str) -> str:
    return "\0roundcast-" + hashlib.sha256(os.fsencode(file.resolve() / topic)).hexdigest()
