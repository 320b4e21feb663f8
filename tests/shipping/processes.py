"""Any program, run as its user would run it, with this environment's commands first on PATH."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.harness import PATIENCE_S, wait_until

ROOT = Path(__file__).parents[2]


def environment(**variables):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}


def run(command, folder, **variables):
    env = environment(**variables)
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=240)


class Program:
    """Runs for as long as its `with` block, with its output in a file."""

    def __init__(self, command, folder, **variables):
        folder.mkdir(exist_ok=True)
        self._log = folder / "output.log"
        with self._log.open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(
                command, cwd=folder, env=environment(**variables), **streams
            )

    @property
    def output(self):
        return self._log.read_text()

    def wait_until(self, condition):
        def holds():
            assert self.process.poll() is None, self.output
            return condition()

        return wait_until(holds, 2 * PATIENCE_S, explain=lambda: self.output)

    def wait_to_print(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.output))

    def stop(self):
        """SIGTERM. Gives the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()
