"""What connecting to Kafka and to Redis have in common: certificates, and causes in plain words."""

import os
import socket
import ssl
from pathlib import Path

from roundcast.errors import Misconfigured


def trust(ca: Path | None, option: str) -> ssl.SSLContext:
    """TLS that checks the server's name and certificate, against `ca` or else the system's CAs."""
    try:
        return ssl.create_default_context(cafile=ca)
    except ssl.SSLError:
        raise Misconfigured(f"{option} {ca} holds no certificate in PEM form") from None
    except OSError as error:
        raise Misconfigured(f"{option} {ca}: {error.strerror}") from None


def distrust(error: ssl.SSLCertVerificationError, option: str) -> str:
    cause = error.verify_message.rstrip(".")
    advice = f" Give its CA with {option}." if "issuer" in cause or "signed" in cause else ""
    return f"has a certificate that is not trusted: {cause}.{advice}"


def reason(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "its name does not resolve"
    return os.strerror(error.errno).lower() if error.errno else str(error)
