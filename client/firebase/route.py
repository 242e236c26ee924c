"""The proxy and the certificates on the way to a server.

requests and httpx read the environment differently. So requests works them out once, and both are
then told: a stream must not fail where writes succeed.
"""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx
import requests
from msgspec import Struct
from requests.utils import DEFAULT_CA_BUNDLE_PATH, select_proxy

from client.errors import Failure
from client.i18n import _


class Route(Struct, frozen=True):
    proxy: str | None = None
    certificates: str = DEFAULT_CA_BUNDLE_PATH
    """A file or a folder."""

    def for_requests(self) -> dict[str, Any]:
        return {"proxies": {"all": self.proxy} if self.proxy else {}, "verify": self.certificates}

    def for_httpx(self, url: str) -> httpx.HTTPTransport:
        # Loading the certificates is slow. Plain HTTP gets a context that trusts nobody instead.
        trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        secure_proxy = bool(self.proxy and self.proxy.startswith("https:"))
        if secure_proxy or url.startswith("https:"):
            kind = "capath" if Path(self.certificates).is_dir() else "cafile"
            trust.load_verify_locations(**{kind: self.certificates})
        proxy_trust = trust if secure_proxy else None
        proxy = httpx.Proxy(self.proxy, ssl_context=proxy_trust) if self.proxy else None
        return httpx.HTTPTransport(verify=trust, proxy=proxy)


def route_to(url: str) -> Route:
    """As the environment has it."""
    found = requests.Session().merge_environment_settings(url, {}, None, None, None)
    certificates = found["verify"] if isinstance(found["verify"], str) else DEFAULT_CA_BUNDLE_PATH
    if url.startswith("https:") and not Path(certificates).exists():
        message = _("There are no certificates at {path}. Correct REQUESTS_CA_BUNDLE.")
        raise Failure(message.format(path=certificates))
    proxy = select_proxy(url, found["proxies"])
    return Route(_proxy_url(proxy) if proxy else None, certificates)


def _proxy_url(text: str) -> str:
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    except ValueError:
        pass  # The error would quote the address, which may hold a password.
    raise Failure(_("The proxy cannot be used. Set HTTPS_PROXY to one like http://HOST:PORT."))
