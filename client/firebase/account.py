"""Anonymous sign-in, and when to replace a token. A desktop or a page sends the requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Annotated

import msgspec

from client.core.address import Identity
from client.firebase.endpoints import Endpoints
from client.firebase.replies import ErrorReply, not_a_database

RENEW_AT = 0.9
"""The share of a token's life after which it is replaced."""
JUST_ISSUED_SECONDS = 5.0


class TokenReply(msgspec.Struct):
    user_id: str
    id_token: Annotated[str, msgspec.Meta(pattern=r"\A[\w.~=-]+\Z", max_length=8192)]
    refresh_token: str
    expires_in: float
    in_header: bool = False
    """A database behind a proxy wants no token in a URL, which the proxy would log."""


SIGN_UP_NAMES = {
    "localId": "user_id",
    "idToken": "id_token",
    "refreshToken": "refresh_token",
    "expiresIn": "expires_in",
}


class Account:
    def __init__(self, endpoints: Endpoints, identity: Identity | None) -> None:
        self._endpoints, self.identity = endpoints, identity
        self.token, self._in_header = "", False
        self._asked = self._issued = self._renew = -inf

    @property
    def needs_token(self) -> bool:
        return monotonic() >= self._renew

    @contextmanager
    def signing_in(self) -> Iterator[tuple[str, dict[str, object]]]:
        """Gives a URL and the fields to post to it. The answer is for `accept`."""
        self._asked, secret = monotonic(), self.identity.refresh_token if self.identity else ""
        try:
            if secret:
                fields: dict[str, object] = {"grant_type": "refresh_token", "refresh_token": secret}
                yield self._endpoints.refresh, fields
            else:
                yield self._endpoints.sign_up, {"returnSecureToken": True}
        except ErrorReply as reply:
            raise reply.sign_in_failure(secret) from None

    def accept(self, answer: object) -> None:
        if isinstance(answer, dict):  # A sign-up has other names for the same things.
            answer = {SIGN_UP_NAMES.get(name, name): value for name, value in answer.items()}
        try:
            grant = msgspec.convert(answer, TokenReply, strict=False)
        except msgspec.ValidationError:
            raise not_a_database(self._endpoints.sign_up) from None
        self.identity, self.token = Identity(grant.user_id, grant.refresh_token), grant.id_token
        self._issued, self._renew = monotonic(), self._asked + grant.expires_in * RENEW_AT
        self._in_header = grant.in_header

    def showing(self, token: str) -> tuple[dict[str, str], dict[str, str]]:
        """The query and the headers with which a request shows a token."""
        if self._in_header:
            return {}, {"Authorization": f"Bearer {token}"}
        return {"auth": token}, {}

    def discard(self, token: str) -> None:
        if token == self.token:
            self._renew = -inf

    def discard_or_raise(self, token: str, reply: ErrorReply, *, retried: bool) -> None:
        """A bad token and a denial share one status, so a new token is worth one more try."""
        just_issued = token == self.token and monotonic() - self._issued < JUST_ISSUED_SECONDS
        by_the_rules = just_issued and "permission denied" in reply.reason().lower()
        if retried or reply.status != 401 or by_the_rules:
            raise reply.failure(token) from None
        self.discard(token)
