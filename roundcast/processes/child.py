"""A child process that is restarted when it fails, and never outlives its parent."""

import asyncio
import logging
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self

RESTART_S = 1
STOP_S = 10

# The command takes over the shell's process. Beside it a subshell waits for our end of a pipe to
# close, which it does even when we are killed. It then asks the command to stop, and after $0
# tenths of a second insists: Redis will not stop while a full disk keeps it from saving.
TETHER = """
exec 3<&0
(
    read _ <&3
    kill $$
    waited=0
    while kill -0 $$; do
        [ $((waited += 1)) -gt $0 ] && kill -9 $$ && break
        sleep 0.1
    done
) >/dev/null 2>&1 &
exec "$@" </dev/null 3<&-
"""

logger = logging.getLogger("roundcast")


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        holding: Sequence[int] = (),
    ) -> None:
        self._name = name
        self._command = command
        self._environment = environment
        self._holding = holding

    async def __aenter__(self) -> Self:
        self._process = self._start()
        self._keeper = asyncio.create_task(self._keep_running())
        return self

    async def __aexit__(self, *_error: object) -> None:
        self.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_S):
                await self._ended()
        self._process.kill()
        self._reap()

    @property
    def pid(self) -> int | None:
        """None between a failure and the restart."""
        return self._process.pid if self._process.poll() is None else None

    def stop(self) -> None:
        """Ask it to end, without waiting."""
        if self._keeper.cancel():
            self._process.terminate()

    def _start(self) -> subprocess.Popen[bytes]:
        # A process group of its own, so that Ctrl-C reaches only us, and we stop things in order.
        return subprocess.Popen(
            ["sh", "-c", TETHER, str(STOP_S * 10), *self._command],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env=self._environment,
            pass_fds=self._holding,
            process_group=0,
        )

    async def _keep_running(self) -> None:
        while True:
            await self._ended()
            logger.error("%s ended with status %d; starting it again", self._name, self._reap())
            await asyncio.sleep(RESTART_S)
            self._process = self._start()

    async def _ended(self) -> None:
        while self._process.poll() is None:
            await asyncio.sleep(0.05)

    def _reap(self) -> int:
        assert self._process.stdin
        self._process.stdin.close()
        return self._process.wait()
