"""The kept-alive connection under pyrebase, and what the server's refusals mean."""

import logging
import re
from typing import Any
from urllib.parse import urlsplit

import requests

from client.errors import Unreachable, Untrusted
from client.firebase.replies import ErrorReply, not_a_database
from client.firebase.route import Route, route_to
from client.i18n import _

CONNECT_SECONDS = 4.0

# The protocol puts the token in the URL, and these libraries log URLs.
for library in ("urllib3", "httpx", "httpcore"):
    logging.getLogger(library).setLevel(logging.CRITICAL)


class HttpSession(requests.Session):
    """Gives whole JSON answers in bounded time, or raises an error that holds no URL."""

    def __init__(self, *, proxied: bool, timeout: float) -> None:
        super().__init__()
        self.trust_env = False
        self._proxied = proxied
        self._routes: dict[str, Route] = {}
        self._timeout = (min(CONNECT_SECONDS, timeout), timeout)

    def route(self, url: str) -> Route:
        """Each host has its own, since NO_PROXY may name some and not others."""
        if (host := urlsplit(url).netloc) not in self._routes:
            self._routes[host] = route_to(url) if self._proxied else Route()
        return self._routes[host]

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        options |= self.route(url).for_requests() | {"timeout": self._timeout}
        try:
            response = super().request(method, url, *args, **options)
            if not response.ok:
                raise ErrorReply(url, response.status_code, response.content)
            if "html" in response.headers.get("Content-Type", ""):
                raise not_a_database(url)
            response.json()  # urllib3 takes an answer that was cut short for a whole one.
            return response
        except (OSError, ValueError, RecursionError) as error:
            # Raised from here, the failure would keep hold of an error that quotes the URL.
            failure = _unreachable(url, error)
        raise failure


def _unreachable(url: str, error: Exception) -> Unreachable:
    kind, message = Unreachable, _("Cannot reach {host}.")
    if re.search("CERTIFICATE_VERIFY_FAILED|NO_CERTIFICATE|CertificateError", str(error)):
        kind = Untrusted
        message = _(
            "The certificate of {host} is not trusted. If this network inspects traffic,"
            " set REQUESTS_CA_BUNDLE to its certificate. Otherwise check this machine's clock."
        )
    elif isinstance(error, requests.exceptions.ProxyError):
        message = _("Cannot reach {host} through the proxy.")
    return kind(message.format(host=urlsplit(url).netloc))
