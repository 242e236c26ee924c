"""Anonymous sign-in. pyrebase's own has fixed URLs and no timeout, so only its session is used."""

import threading
import time
from typing import Any

from client.core.address import Identity
from client.firebase.endpoints import Endpoints
from client.firebase.replies import RENEW_AT, ErrorReply, Refreshed, SignedUp, read_grant
from client.firebase.session import HttpSession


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
            raise reply.sign_in_failure(self._token) from None

    def _sign_in(self) -> None:
        asked = time.monotonic()
        grant = self._request_grant()
        self.identity, self._token = Identity(grant.user_id, grant.refresh_token), grant.id_token
        self._issued, self._renew = time.monotonic(), asked + grant.expires_in * RENEW_AT

    def _request_grant(self) -> Refreshed | SignedUp:
        secret = self.identity.refresh_token if self.identity else ""
        try:
            if secret:
                form = {"grant_type": "refresh_token", "refresh_token": secret}
                answer = self._post(self._endpoints.refresh, data=form)
            else:
                answer = self._post(self._endpoints.sign_up, json={"returnSecureToken": True})
        except ErrorReply as reply:
            raise reply.sign_in_failure(secret) from None
        return read_grant(answer, self._endpoints.sign_up, refreshed=bool(secret))

    def _post(self, url: str, **body: Any) -> object:
        return self._session.post(url, **body).json()
