"""Anonymous sign-in. pyrebase's own has fixed URLs and no timeout, so only its session is used."""

import threading
import time
from typing import Annotated, Any

import msgspec

from client.core.address import Identity
from client.errors import BadKey, Failure, Forgotten, SignInOff, Unreachable
from client.firebase.endpoints import Endpoints
from client.firebase.session import ErrorReply, HttpSession, not_a_database
from client.i18n import _

RENEW_AT = 0.9
"""The share of a token's life after which it is replaced."""

SIGN_IN_OFF = ("OPERATION_NOT_ALLOWED", "ADMIN_ONLY_OPERATION", "CONFIGURATION_NOT_FOUND")
FORGOTTEN = ("INVALID_REFRESH_TOKEN", "TOKEN_EXPIRED", "USER_NOT_FOUND", "USER_DISABLED")

Secret = Annotated[str, msgspec.Meta(pattern=r"\A[\w.~=-]+\Z", max_length=8192)]


class Refreshed(msgspec.Struct):
    user_id: str
    id_token: Secret
    refresh_token: str
    expires_in: float


class SignedUp(msgspec.Struct, rename="camel"):
    user_id: str = msgspec.field(name="localId")
    id_token: Secret
    refresh_token: str
    expires_in: float


class Account:
    """Keeps a valid token at hand for any number of threads."""

    def __init__(
        self,
        session: HttpSession,
        endpoints: Endpoints,
        identity: Identity | None,
    ) -> None:
        self._session = session
        self._endpoints = endpoints
        self.identity = identity
        self._lock = threading.RLock()
        self._token = ""
        self._issued = self._renew = float("-inf")

    def token(self) -> str:
        with self._lock:
            if time.monotonic() >= self._renew:
                self._sign_in()
            return self._token

    def discard(self, token: str, older_than: float = 0) -> bool:
        """Stop using a token, unless it is too young. True if the next one will be another."""
        with self._lock:
            if token == self._token:
                if time.monotonic() - self._issued < older_than:
                    return False
                self._renew = float("-inf")
            return True

    def delete(self) -> None:
        try:
            self._post(self._endpoints.delete_user, json={"idToken": self.token()})
        except ErrorReply as reply:
            raise _explain(reply, self._token) from None

    def _sign_in(self) -> None:
        asked = time.monotonic()
        grant = self._request_grant()
        self.identity, self._token = Identity(grant.user_id, grant.refresh_token), grant.id_token
        self._issued, self._renew = time.monotonic(), asked + grant.expires_in * RENEW_AT

    def _request_grant(self) -> Refreshed | SignedUp:
        secret = self.identity.refresh_token if self.identity else ""
        try:
            if not secret:
                answer = self._post(self._endpoints.sign_up, json={"returnSecureToken": True})
                return msgspec.convert(answer, SignedUp, strict=False)
            form = {"grant_type": "refresh_token", "refresh_token": secret}
            answer = self._post(self._endpoints.refresh, data=form)
            return msgspec.convert(answer, Refreshed, strict=False)
        except ErrorReply as reply:
            raise _explain(reply, secret) from None
        except msgspec.ValidationError:
            raise not_a_database(self._endpoints.sign_up) from None

    def _post(self, url: str, **body: Any) -> object:
        return self._session.post(url, **body).json()


def _explain(reply: ErrorReply, secret: str) -> Failure:
    failure, reason = reply.failure(secret), reply.reason(secret)
    if isinstance(failure, Unreachable):
        return failure
    if reason.startswith(SIGN_IN_OFF):
        return SignInOff(_("Anonymous sign-in is turned off in this Firebase project."))
    if reason.startswith(FORGOTTEN):
        return Forgotten(_("The database no longer knows this player."))
    if reason.startswith("TOO_MANY_ATTEMPTS"):
        return Failure(_("Too many players have signed in from this network. Try again later."))
    if "api key" in reason.lower().replace("_", " ") or reply.status == 403:
        return BadKey(_("The API key was not accepted ({reason}).").format(reason=reason))
    return failure
