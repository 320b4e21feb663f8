"""Kafka and Redis set up as managed services are: behind TLS, with a login."""

from urllib.parse import quote

import trustme
from cryptography.hazmat.primitives import serialization

from scripts.servers import HOST, Kafka, Redis, free_port
from tests.shipping.documented import add_user

USER = "scorer"
# Every secret holds this word, so one search finds a leak of any, however it was encoded.
MARK = "sesame"
KAFKA_PASSWORD = f"kafka-{MARK}"
REDIS_PASSWORD = f"{MARK}/@:#%{MARK}"
SASL_MODULES = "org.apache.kafka.common.security"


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
    """Offers PLAIN and both SCRAMs under TLS, and only PLAIN without it. `guest` may do nothing."""

    def __init__(self, folder, certificates):
        logins = " ".join(f'user_{name}="{KAFKA_PASSWORD}"' for name in (USER, "guest"))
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
        }
        users = tuple(
            f"--add-scram=SCRAM-SHA-{bits}=[name={USER},password={KAFKA_PASSWORD}]"
            for bits in (256, 512)
        )
        super().__init__(folder, settings, ("SSL", "SASL_SSL", "SASL_PLAINTEXT"), users)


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
