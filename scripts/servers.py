"""Real Kafka and Redis servers on loopback, for the tests, the benchmarks and the demo."""

import atexit
import secrets
import socket
import subprocess
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from scripts import programs

HOST = "127.0.0.1"
START_SECONDS = 180
STOP_SECONDS = 30

# Below the ports given to outgoing connections, one of which could take a stopped server's place.
PORTS = range(20_000, 32_000)

JVM_OPTIONS = (
    "-Xms64m",
    "-Xmx512m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.net.preferIPv4Stack=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
    "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
)
ONE_SMALL_BROKER = {
    "process.roles": "broker,controller",
    "node.id": 1,
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "auto.create.topics.enable": "false",
    "offsets.topic.num.partitions": 1,
    "offsets.topic.replication.factor": 1,
    "transaction.state.log.num.partitions": 1,
    "transaction.state.log.replication.factor": 1,
    "transaction.state.log.min.isr": 1,
    "group.initial.rebalance.delay.ms": 0,
    "group.min.session.timeout.ms": 500,
    "group.coordinator.threads": 1,
    "num.network.threads": 2,
    "num.io.threads": 2,
    "background.threads": 2,
    "log.cleaner.dedupe.buffer.size": 2 * 1024 * 1024,
    "log.index.size.max.bytes": 1024 * 1024,
    # A restarted broker waits out its old session.
    "broker.session.timeout.ms": 4000,
    "broker.heartbeat.interval.ms": 250,
}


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


class Redis(Server):
    """Redis, which saves its data on `stop` and loses what was written since on `kill`.

    `settings` are lines of redis.conf, such as `{"maxmemory-policy": "allkeys-lru"}` or
    `{"user overlay": "on >secret ~* +get"}`, and are read again at each start.
    """

    ready_line = "Ready to accept connections"

    def __init__(self, folder: Path, settings: Mapping[str, object] | None = None) -> None:
        super().__init__(folder)
        self.url = f"redis://{HOST}:{self.port}"
        self.settings: dict[str, object] = {
            "bind": HOST,
            "port": self.port,
            "save": "86400 1",
            **(settings or {}),
        }

    def prepare(self) -> list[str]:
        config = self.folder / "redis.conf"
        config.write_text("".join(f"{name} {value}\n" for name, value in self.settings.items()))
        return [programs.redis_server(), str(config), "--dir", str(self.folder)]


class Kafka(Server):
    """One KRaft node, in plain text at `address`.

    `settings` are broker properties. `listeners` adds a port for each protocol named, such as
    `SASL_SSL`, to be found in `addresses`. `format_options` go to Kafka's storage tool.
    """

    ready_line = "Kafka Server started"

    def __init__(
        self,
        folder: Path,
        settings: Mapping[str, object] | None = None,
        listeners: tuple[str, ...] = (),
        format_options: tuple[str, ...] = (),
    ) -> None:
        super().__init__(folder)
        self.address = f"{HOST}:{self.port}"
        self.addresses = {"PLAINTEXT": self.address}
        self.addresses |= {protocol: f"{HOST}:{free_port()}" for protocol in listeners}
        self._format_options = format_options
        controller = f"{HOST}:{free_port()}"
        advertised = ",".join(f"{name}://{address}" for name, address in self.addresses.items())
        protocols = ",".join(f"{name}:{name}" for name in self.addresses)
        self.settings: dict[str, object] = {
            **ONE_SMALL_BROKER,
            "log.dirs": self.folder / "kafka-data",
            "listeners": f"{advertised},CONTROLLER://{controller}",
            "advertised.listeners": advertised,
            "listener.security.protocol.map": f"{protocols},CONTROLLER:PLAINTEXT",
            "controller.quorum.voters": f"1@{controller}",
            **(settings or {}),
        }

    def prepare(self) -> list[str]:
        java = [programs.java(), *JVM_OPTIONS, "-cp", str(programs.kafka_jars() / "*")]
        config = self.folder / "kafka.properties"
        config.write_text("".join(f"{name}={value}\n" for name, value in self.settings.items()))
        if not Path(str(self.settings["log.dirs"]), "meta.properties").exists():
            options = ["--config", str(config), "--cluster-id", uuid.uuid4().hex[:22]]
            command = [*java, "kafka.tools.StorageTool", "format", *options, *self._format_options]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                raise RuntimeError(f"Kafka's storage was not formatted:\n{result.stderr}")
        return [*java, "kafka.Kafka", str(config)]
