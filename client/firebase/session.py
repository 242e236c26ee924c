"""The kept-alive connection under pyrebase, and what the server's refusals mean."""

import json
import logging
import re
from typing import Any
from urllib.parse import urlsplit

import requests

from client.errors import Busy, Denied, Failure, NoDatabase, Unreachable, Untrusted
from client.firebase.route import Route, route_to
from client.i18n import _

CONNECT_SECONDS = 4.0
MAX_REASON = 200

# The protocol puts the token in the URL, and these libraries log URLs.
for library in ("urllib3", "httpx", "httpcore"):
    logging.getLogger(library).setLevel(logging.CRITICAL)


class ErrorReply(Exception):
    """An answer that is not a success, before the caller has decided what it means."""

    def __init__(self, url: str, status: int, body: bytes) -> None:
        super().__init__(status)
        self.host = urlsplit(url).netloc
        self.status = status
        self._body = body

    def reason(self, secret: str = "") -> str:
        """The server's own words, made fit to print."""
        try:
            error = json.loads(self._body)["error"]
            text = str(error["message"] if isinstance(error, dict) else error)
        except (ValueError, LookupError, TypeError, RecursionError):
            text = f"HTTP {self.status}"
        text = re.sub(r"auth=\S+", "...", text.replace(secret, "...") if secret else text)
        return "".join(filter(str.isprintable, text[:MAX_REASON])).rstrip(". ")

    def failure(self, secret: str = "") -> Failure:
        kind: type[Failure] = Failure
        if self.status == 402:
            message = _(
                "The Firebase project at {host} has spent its quota ({reason})."
                " Its owner can see which under Realtime Database > Usage."
            )
        elif self.status == 423:
            message = _(
                "The database at {host} is locked ({reason})."
                " Its owner can see why in the Firebase console, and enable it again."
            )
        elif self.status == 401 and re.search("(?i)app ?check", self.reason()):
            message = _(
                "{host} demands App Check, which Cheat cannot pass ({reason})."
                " The project's owner can stop enforcing it under App Check > APIs."
            )
        elif self.status == 429:
            kind, message = Busy, _("{host} is busy ({reason}).")
        elif self.status == 408 or self.status >= 500:
            kind, message = Unreachable, _("{host} is out of service ({reason}).")
        elif self.status == 401:
            kind, message = Denied, _("The database at {host} does not allow that ({reason}).")
        elif self.status in (404, 405):
            kind, message = NoDatabase, _("There is no database at {host} ({reason}).")
        else:
            message = _("{host} refused the request ({reason}).")
        return kind(message.format(host=self.host, reason=self.reason(secret)))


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


def not_a_database(url: str) -> NoDatabase:
    message = _("{host} answers, but not as a database does.")
    return NoDatabase(message.format(host=urlsplit(url).netloc))
