"""How to reach Kafka, and what to say when that fails."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aiokafka import errors

from roundcast.errors import Misconfigured, Unavailable

REQUEST_TIMEOUT_S = 5


@dataclass(frozen=True)
class Cluster:
    brokers: str
    security: str = "PLAINTEXT"
    mechanism: str = "PLAIN"
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    ca: Path | None = None

    def options(self) -> dict[str, Any]:
        """The arguments that aiokafka's producer, consumer and admin client share."""
        options: dict[str, Any] = {
            "bootstrap_servers": self.brokers,
            "client_id": "roundcast",
            "request_timeout_ms": REQUEST_TIMEOUT_S * 1000,
            "security_protocol": self.security,
        }
        if self.security.endswith("SSL"):
            options["ssl_context"] = ssl.create_default_context(cafile=self.ca)
        if self.security.startswith("SASL"):
            if not (self.username and self.password):
                raise Misconfigured(f"{self.security} needs --kafka-username and --kafka-password")
            options["sasl_mechanism"] = self.mechanism
            options["sasl_plain_username"] = self.username
            options["sasl_plain_password"] = self.password
        return options

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise Unavailable(f"Kafka at {self.brokers} did not answer in time") from None
        except (errors.KafkaError, OSError) as error:
            raise Unavailable(f"Kafka at {self.brokers}: {error}") from None
