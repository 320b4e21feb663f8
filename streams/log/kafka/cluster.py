"""How to reach Kafka, and what to say when that fails."""

import asyncio
import logging
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aiokafka import errors
from aiokafka.conn import create_conn
from aiokafka.protocol.metadata import MetadataRequest

from roundcast.errors import Misconfigured, RoundcastError, Unavailable
from roundcast.streams.log.kafka.rights import MissingRight, in_reading
from roundcast.streams.network import distrust, reason, trust

REQUEST_TIMEOUT_S = 5
DIAGNOSIS_TIMEOUT_S = 2
HIGHEST_PORT = 65535

_SILENCE = logging.NullHandler()


@dataclass(frozen=True)
class Cluster:
    brokers: str
    security: str = "PLAINTEXT"
    mechanism: str = "PLAIN"
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    ca: Path | None = None

    def __post_init__(self) -> None:
        # In a program that sets up no logging, an outage would print twenty lines a second.
        logging.getLogger("aiokafka").addHandler(_SILENCE)

    def options(self) -> dict[str, Any]:
        """The arguments that aiokafka's producer, consumer and admin client share."""
        if any(int(address.rpartition(":")[2]) > HIGHEST_PORT for address in self._addresses()):
            raise Misconfigured(f"--kafka {self.brokers} has a port above {HIGHEST_PORT}")
        options: dict[str, Any] = {
            "bootstrap_servers": self.brokers,
            "client_id": "roundcast",
            "request_timeout_ms": REQUEST_TIMEOUT_S * 1000,
            "security_protocol": self.security,
        }
        if self.security.endswith("SSL"):
            options["ssl_context"] = trust(self.ca, "--kafka-ca")
        if self.security.startswith("SASL"):
            if not (self.username and self.password):
                raise Misconfigured(f"{self.security} needs --kafka-username and --kafka-password")
            options["sasl_mechanism"] = self.mechanism
            options["sasl_plain_username"] = self.username
            options["sasl_plain_password"] = self.password
        return options

    @asynccontextmanager
    async def explained(self) -> AsyncIterator[None]:
        try:
            yield
        except (errors.KafkaError, OSError) as error:
            refusals = await self._refusals() if "Unable to bootstrap" in str(error) else []
            # One broker that refuses the login says more than another that is down.
            telling = max(refusals, key=lambda one: isinstance(one, Misconfigured), default=None)
            raise telling or self._explain(error) from None

    def _addresses(self) -> list[str]:
        return self.brokers.replace("[", "").replace("]", "").split(",")

    async def _refusals(self) -> list[RoundcastError]:
        """aiokafka raises only "Unable to bootstrap", so ask each broker again for the cause."""
        answers = await asyncio.gather(*map(self._greet, self._addresses()), return_exceptions=True)
        return [self._explain_refusal(failure) for failure in answers if failure]

    async def _greet(self, address: str) -> None:
        host, _, port = address.rpartition(":")
        options = self.options()
        del options["bootstrap_servers"]
        async with asyncio.timeout(DIAGNOSIS_TIMEOUT_S):
            with closing(await create_conn(host, int(port), **options)) as connection:
                await connection.send(MetadataRequest([]))

    def _explain_refusal(self, error: BaseException) -> RoundcastError:
        kafka = f"Kafka at {self.brokers}"
        advice = f"Check the port, and --kafka-security (now {self.security})."
        match error:
            case errors.SaslAuthenticationFailed():
                return Misconfigured(f"{kafka} refused the user or password")
            case errors.UnsupportedSaslMechanismError():
                return Misconfigured(f"{kafka} does not offer --kafka-mechanism {self.mechanism}")
            case errors.IllegalSaslStateError():
                return Misconfigured(f"{kafka} takes no login. {advice}")
            case ssl.SSLCertVerificationError():
                return Misconfigured(f"{kafka} {distrust(error, '--kafka-ca')}")
            case ssl.SSLError() | ConnectionResetError() | errors.KafkaConnectionError():
                return Unavailable(f"{kafka} closed the connection. {advice}")
        return self._explain(error)

    def _explain(self, error: BaseException) -> RoundcastError:
        kafka = f"Kafka at {self.brokers}"
        match error:
            case MissingRight():
                return Misconfigured(f"{kafka} does not allow this user enough: it needs {error}")
            case errors.TopicAuthorizationFailedError() | errors.GroupAuthorizationFailedError():
                return self._explain(in_reading(error))  # Every other request names its own.
            case errors.IncompatibleBrokerVersion():
                return Misconfigured(f"{kafka} is too old: {error.args[0]}")
            case TimeoutError() | errors.RequestTimedOutError():
                return Unavailable(f"{kafka} did not answer in time")
            case errors.NodeNotReadyError():
                return Unavailable(f"{kafka}: a broker is down, or advertises a wrong address")
            case OSError():
                return Unavailable(f"{kafka} cannot be reached: {reason(error)}")
        return Unavailable(f"{kafka}: {error}")
