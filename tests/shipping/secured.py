"""Kafka and Redis set up as managed services are: behind TLS, with a login."""

from urllib.parse import quote

import trustme
from cryptography.hazmat.primitives import serialization

from roundcast.settings import variable
from scripts.servers import HOST, SERVICE, Kafka, Redis, Sentinel, free_port
from tests.shipping.documented import add_user
from tests.shipping.processes import environment

USER = "scorer"
# Every secret holds this word, so one search finds a leak of any, however it was encoded.
MARK = "sesame"
KAFKA_PASSWORD = f"kafka-{MARK}"
REDIS_PASSWORD = f"{MARK}/@:#%{MARK}"
GUESTS = ("guest", "service", "feed", "agent", "newcomer")
LOGIN_LASTS_MS = 2000
SASL_MODULES = "org.apache.kafka.common.security"


def as_environment(settings):
    return environment(**{variable(name): value for name, value in settings.items()})


class Certificates:
    """A private CA, and a certificate of its for 127.0.0.1."""

    def __init__(self, folder):
        authority = trustme.CA()
        issued = authority.issue_cert(HOST)
        # Java reads keys only in PKCS #8.
        key = serialization.load_pem_private_key(issued.private_key_pem.bytes(), None)
        pkcs8 = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        self.ca = folder / "ca.pem"
        self.ca.write_bytes(authority.cert_pem.bytes())
        self.server = folder / "server.pem"
        self.server.write_bytes(pkcs8 + issued.cert_chain_pems[0].bytes())


class SecuredKafka(Kafka):
    """Offers PLAIN and both SCRAMs under TLS, and only PLAIN without it.

    A login by SCRAM-SHA-256 soon expires. The guests start with no rights.
    """

    def __init__(self, folder, certificates):
        logins = " ".join(f'user_{name}="{KAFKA_PASSWORD}"' for name in (USER, *GUESTS))
        plain = f"{SASL_MODULES}.plain.PlainLoginModule required {logins};"
        scram = f"{SASL_MODULES}.scram.ScramLoginModule required;"
        settings = {
            "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users": f"User:ANONYMOUS;User:{USER}",
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": certificates.server,
            "listener.name.sasl_ssl.sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
            "listener.name.sasl_ssl.plain.sasl.jaas.config": plain,
            "listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config": scram,
            "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": scram,
            "listener.name.sasl_plaintext.sasl.enabled.mechanisms": "PLAIN",
            "listener.name.sasl_plaintext.plain.sasl.jaas.config": plain,
            "listener.name.sasl_ssl.scram-sha-256.connections.max.reauth.ms": LOGIN_LASTS_MS,
        }
        users = tuple(
            f"--add-scram=SCRAM-SHA-{bits}=[name={USER},password={KAFKA_PASSWORD}]"
            for bits in (256, 512)
        )
        super().__init__(folder, settings, ("SSL", "SASL_SSL", "SASL_PLAINTEXT"), users)
        self._ca = certificates.ca

    def login(self, user):
        """Roundcast's settings for this user, over TLS."""
        return {
            "kafka": self.addresses["SASL_SSL"],
            "kafka_security": "SASL_SSL",
            "kafka_username": user,
            "kafka_password": KAFKA_PASSWORD,
            "kafka_ca": self._ca,
        }


class SecuredRedis(Redis):
    """Has the user that the manual gives for Roundcast itself."""

    def __init__(self, folder, certificates):
        self.tls_port = free_port()
        settings = {
            "tls-port": self.tls_port,
            "tls-cert-file": certificates.server,
            "tls-key-file": certificates.server,
            "tls-auth-clients": "no",
            "requirepass": "admin",
        }
        super().__init__(folder, settings)
        self.login = f"{USER}:{quote(REDIS_PASSWORD, safe='')}"
        self.tls_url = f"rediss://{self.login}@{HOST}:{self.tls_port}"
        self.admin_url = f"redis://:admin@{HOST}:{self.port}"

    def start(self):
        super().start()
        add_user(self.admin_url, USER, REDIS_PASSWORD)


class SecuredSentinel(Sentinel):
    """Watches a `SecuredRedis`, and has the user that the manual gives for finding it."""

    def __init__(self, folder, certificates, primary):
        super().__init__(folder, primary)
        self.tls_port = free_port()
        self.settings |= {
            "sentinel monitor": f"{SERVICE} {HOST} {primary.tls_port} 1",
            "sentinel auth-pass": f"{SERVICE} admin",
            "sentinel down-after-milliseconds": f"{SERVICE} 60000",
            "tls-port": self.tls_port,
            "tls-cert-file": certificates.server,
            "tls-key-file": certificates.server,
            "tls-ca-cert-file": certificates.ca,
            "tls-auth-clients": "no",
            "tls-replication": "yes",
            "requirepass": "admin",
        }
        login = f"sentinel_username=finder&sentinel_password={quote(REDIS_PASSWORD, safe='')}"
        self.tls_url = f"rediss+sentinel://{primary.login}@{HOST}:{self.tls_port}/{SERVICE}?{login}"

    def start(self):
        super().start()
        add_user(f"redis://:admin@{HOST}:{self.port}", "finder", REDIS_PASSWORD)
