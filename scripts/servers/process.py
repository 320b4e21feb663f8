"""A server's process, and a port for it."""

import atexit
import secrets
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

HOST = "127.0.0.1"
START_SECONDS = 180
STOP_SECONDS = 30

# Below the ports given to outgoing connections, one of which could take a stopped server's place.
PORTS = range(20_000, 32_000)


def free_port() -> int:
    """A free TCP port that no other caller, in any process, gets while this process lives."""
    while True:
        port = secrets.choice(PORTS)
        # Holding the UDP port of the same number is the reservation.
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind((HOST, port))
            with socket.socket() as probe:
                probe.bind((HOST, port))
        except OSError:
            reservation.close()
        else:
            atexit.register(reservation.close)
            return port


class Server(ABC):
    """A process that keeps its port and its data through `stop`, `kill` and `start`."""

    ready_line: str

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / f"{type(self).__name__.lower()}.log"
        self.port = free_port()
        self._process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def prepare(self) -> list[str]:
        """Write what the server needs into its folder, and give the command that runs it."""

    @property
    def pid(self) -> int:
        if self._process is None:
            raise RuntimeError(f"{type(self).__name__} is not running")
        return self._process.pid

    def start(self) -> None:
        """Return once the server is ready for clients."""
        if self._process is not None:
            return
        command = self.prepare()
        with self.log.open("wb") as log:
            # Its own session, so that Ctrl-C reaches the clients first and the server after them.
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        try:
            self._wait_until_ready(self._process)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        """Shut down cleanly."""
        if self._process is not None:
            self._process.terminate()
            try:
                self._process.wait(STOP_SECONDS)
            finally:
                self.kill()

    def kill(self) -> None:
        """Crash, with SIGKILL."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            self._process = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def _wait_until_ready(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while self.ready_line not in (output := self.log.read_text(errors="replace")):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{output[-3000:]}")
            time.sleep(0.02)
