import os
import select
import subprocess
import sys

PARENT = """
import asyncio, os, signal, sys
from roundcast.processes import child

async def main():
    child.STOP_S = 1
    said, saying = os.pipe()
    deaf = f"import os, signal as s; s.signal(15, s.SIG_IGN); os.write({saying}, b'!'); s.pause()"
    holding = [saying, int(sys.argv[1])]
    async with child.Child("deaf", [sys.executable, "-c", deaf], holding=holding):
        os.read(said, 1)
        os.kill(os.getpid(), signal.SIGKILL)

asyncio.run(main())
"""


def test_a_child_that_ignores_sigterm_still_does_not_outlive_a_killed_parent():
    """As Redis does on a full disk. The pipe ends only when every holder of it has."""
    ended, held = os.pipe()
    parent = subprocess.run([sys.executable, "-P", "-c", PARENT, str(held)], pass_fds=[held])
    os.close(held)
    assert parent.returncode == -9
    assert select.select([ended], [], [], 60)[0] == [ended]
    os.close(ended)
