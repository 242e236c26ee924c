"""What a database and its sign-in service answer, whichever library has made the request."""

import json
import re
from urllib.parse import urlsplit

from client.errors import (
    BadKey,
    Busy,
    Denied,
    DiskFull,
    Failure,
    Forgotten,
    NoDatabase,
    SignInOff,
    Unreachable,
)
from client.i18n import _

MAX_REASON = 200

SIGN_IN_OFF = ("OPERATION_NOT_ALLOWED", "ADMIN_ONLY_OPERATION", "CONFIGURATION_NOT_FOUND")
FORGOTTEN = ("INVALID_REFRESH_TOKEN", "TOKEN_EXPIRED", "USER_NOT_FOUND", "USER_DISABLED")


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
        elif self.status == 507:
            kind, message = DiskFull, _("The disk of the database at {host} is full.")
        elif self.status == 408 or self.status >= 500:
            kind, message = Unreachable, _("{host} is out of service ({reason}).")
        elif self.status == 401:
            kind, message = Denied, _("The database at {host} does not allow that ({reason}).")
        elif self.status in (404, 405):
            kind, message = NoDatabase, _("There is no database at {host} ({reason}).")
        else:
            message = _("{host} refused the request ({reason}).")
        return kind(message.format(host=self.host, reason=self.reason(secret)))

    def sign_in_failure(self, secret: str) -> Failure:
        failure, reason = self.failure(secret), self.reason(secret)
        if isinstance(failure, Unreachable):
            return failure
        if reason.startswith(SIGN_IN_OFF):
            return SignInOff(_("Anonymous sign-in is turned off in this Firebase project."))
        if reason.startswith(FORGOTTEN):
            return Forgotten(_("The database no longer knows this player."))
        if reason.startswith("TOO_MANY_ATTEMPTS"):
            return Failure(_("Too many players have signed in from this network. Try again later."))
        if "api key" in reason.lower().replace("_", " ") or self.status == 403:
            return BadKey(_("The API key was not accepted ({reason}).").format(reason=reason))
        return failure


def not_a_database(url: str) -> NoDatabase:
    message = _("{host} answers, but not as a database does.")
    return NoDatabase(message.format(host=urlsplit(url).netloc))
