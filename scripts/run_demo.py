"""`roundcast demo`, with the servers it needs for as long as it runs."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts import programs
from scripts.servers import Kafka, Redis

DEMO = (str(Path(sys.executable).with_name("roundcast")), "demo")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def main(arguments: list[str]) -> int:
    programs.put_redis_on_path()
    if not wants_local_kafka(arguments):
        os.execv(DEMO[0], [*DEMO, *arguments])
    arguments.remove("--kafka")
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with ExitStack() as servers:
        return run_demo([*start_servers(servers), *arguments])


def wants_local_kafka(arguments: list[str]) -> bool:
    """`--kafka` by itself. Followed by an address, it is the demo's own option."""
    if "--kafka" not in arguments:
        return False
    following = arguments[arguments.index("--kafka") + 1 :]
    return not following or following[0].startswith("-")


def start_servers(servers: ExitStack) -> list[str]:
    """Start Kafka and Redis in a temporary folder, and give the options that reach them."""
    folder = Path(servers.enter_context(TemporaryDirectory(prefix="roundcast-demo-")))
    try:
        programs.redis_server()
        kafka = servers.enter_context(Kafka(folder))
    except programs.Missing as reason:
        print(f"Running the demo without Kafka: {reason}.", file=sys.stderr)
        return []
    redis = servers.enter_context(Redis(folder))
    print(f"Kafka is at {kafka.address} and Redis at {redis.url}.", file=sys.stderr)
    return ["--kafka", kafka.address, "--redis", redis.url]


def run_demo(arguments: list[str]) -> int:
    # In its own session it hears of a Ctrl-C once, from here, and not from the terminal as well.
    demo = subprocess.Popen([*DEMO, *arguments], start_new_session=True)
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda *_: demo.terminate())
    return demo.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
