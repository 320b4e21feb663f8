"""Who may write. Anyone may read, from any origin."""

import hmac
import ipaddress
from urllib.parse import urlsplit

from aiohttp import web

from roundcast.errors import Misconfigured
from roundcast.settings import Settings

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def check_exposure(settings: Settings) -> None:
    """Refuse to listen beyond this machine without a token."""
    if not settings.token and not _is_loopback(settings.host):
        raise Misconfigured(
            f"--host {settings.host} lets other machines write scores: "
            "set --token or ROUNDCAST_TOKEN, or listen on 127.0.0.1"
        )


def check_writer(request: web.Request, token: str | None) -> None:
    """A token is proof enough: a browser never adds one to another site's request."""
    if token:
        _check_token(request, token)
    else:
        _check_local(request)


def _check_token(request: web.Request, token: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    matches = hmac.compare_digest(_raw(given.strip()), _raw(token))
    if scheme.lower() != "bearer" or not matches:
        cause = "the token is wrong" if given else "a token is needed"
        raise web.HTTPUnauthorized(
            text=f"{cause}: send the server's as `Authorization: Bearer TOKEN`",
            headers={"WWW-Authenticate": "Bearer"},
        )


def _check_local(request: web.Request) -> None:
    # Under DNS rebinding a hostile page is its own origin, and only the Host gives it away.
    proxied = any(header in request.headers for header in PROXY_HEADERS)
    if proxied or not _is_loopback(_host_name(request.host)):
        raise web.HTTPForbidden(
            text="without a token, writes must be sent straight to localhost: "
            "start the server with --token to write by another name or through a proxy"
        )
    own_origin = f"{request.scheme}://{request.host}"
    origin = request.headers.get("Origin", own_origin)
    site = request.headers.get("Sec-Fetch-Site", "none")
    if origin != own_origin or site not in ("same-origin", "none"):
        raise web.HTTPForbidden(text="pages of other web sites may not write here")


def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _raw(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
