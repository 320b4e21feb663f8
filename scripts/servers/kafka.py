"""Apache Kafka: one node, or three."""

import subprocess
import uuid
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from scripts import programs
from scripts.servers.process import HOST, Server, free_port

JVM_OPTIONS = (
    "-Xms64m",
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
ONE_OF_THREE = {
    "offsets.topic.replication.factor": 3,
    "transaction.state.log.replication.factor": 3,
    "transaction.state.log.min.isr": 2,
}


class Kafka(Server):
    """One KRaft node, in plain text at `address`.

    `settings` are broker properties. `listeners` adds a port for each protocol named, such as
    `SASL_SSL`, to be found in `addresses`. `format_options` go to Kafka's storage tool.
    """

    ready_line = "Kafka Server started"
    heap_mb = 512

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
        self.cluster_id = uuid.uuid4().hex[:22]
        self.controller = controller = f"{HOST}:{free_port()}"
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
        java = [programs.java(), *JVM_OPTIONS, f"-Xmx{self.heap_mb}m"]
        java += ["-cp", str(programs.kafka_jars() / "*")]
        config = self.folder / "kafka.properties"
        config.write_text("".join(f"{name}={value}\n" for name, value in self.settings.items()))
        if not Path(str(self.settings["log.dirs"]), "meta.properties").exists():
            options = ["--config", str(config), "--cluster-id", self.cluster_id]
            command = [*java, "kafka.tools.StorageTool", "format", *options, *self._format_options]
            result = subprocess.run(command, capture_output=True, text=True)
            if result.returncode:
                raise RuntimeError(f"Kafka's storage was not formatted:\n{result.stderr}")
        return [*java, "kafka.Kafka", str(config)]


class KafkaCluster:
    """Three KRaft nodes, of which any one may be down. `settings` are broker properties."""

    def __init__(self, folder: Path, settings: Mapping[str, object] | None = None) -> None:
        self.nodes = [
            Kafka(folder / f"node-{number}", {**ONE_OF_THREE, **(settings or {})})
            for number in range(3)
        ]
        self.address = ",".join(node.address for node in self.nodes)
        voters = ",".join(f"{number}@{node.controller}" for number, node in enumerate(self.nodes))
        for number, node in enumerate(self.nodes):
            node.cluster_id, node.heap_mb = self.nodes[0].cluster_id, 256
            node.settings |= {"node.id": number, "controller.quorum.voters": voters}

    def start(self) -> None:
        """All at once, as none is ready before there is a quorum."""
        try:
            with ThreadPoolExecutor(len(self.nodes)) as threads:
                list(threads.map(Kafka.start, self.nodes))
        except BaseException:
            self.kill()
            raise

    def kill(self) -> None:
        for node in self.nodes:
            node.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
