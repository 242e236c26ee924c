"""Reads and writes, through pyrebase. Each call blocks, and may be made from any thread."""

import threading
from collections.abc import Callable, KeysView, Mapping
from typing import Any, TypeVar

from client.core.address import Address, Identity
from client.core.tree import Path, checked, quoted
from client.firebase.account import Account
from client.firebase.endpoints import endpoints_of
from client.firebase.library import initialize_app
from client.firebase.replies import ErrorReply
from client.firebase.session import HttpSession

T = TypeVar("T")

COMPACT = {"separators": (",", ":"), "allow_nan": False}


class Database:
    """One player's connection. It signs in when first used, and stays signed in."""

    def __init__(
        self, address: Address, identity: Identity | None = None, *, timeout: float = 10
    ) -> None:
        self.address = address
        self.endpoints = endpoints_of(address)
        self.session = HttpSession(proxied=self.endpoints.proxied, timeout=timeout)
        self.session.params = self.endpoints.query
        self.account = Account(self.endpoints, identity)
        self._lock = threading.Lock()
        config = {"apiKey": address.api_key, "databaseURL": self.endpoints.database}
        self._app = initialize_app(config | {"authDomain": "", "storageBucket": ""})
        self._app.requests = self.session

    def token(self) -> str:
        """pyrebase's own sign-in has fixed URLs and no timeout, so only its session is used."""
        with self._lock:
            if self.account.needs_token:
                with self.account.signing_in() as (url, fields):
                    form, json = (fields, None) if url == self.endpoints.refresh else (None, fields)
                    self.account.accept(self.session.post(url, form, json).json())
            return self.account.token

    def sign_in(self) -> Identity:
        self.token()
        assert self.account.identity
        return self.account.identity

    def get(self, path: Path, shallow: bool = False) -> object:
        """The value at `path`, or None. A shallow read gives True in place of each child."""
        value = self._call(
            path, lambda node, token: (node.shallow() if shallow else node).get(token).val()
        )
        if isinstance(value, KeysView):
            return dict.fromkeys(value, True)
        return dict(value) if isinstance(value, dict) else value

    def put(self, path: Path, value: object) -> None:
        self._call(path, lambda node, token: node.set(value, token, COMPACT))

    def patch(self, path: Path, children: Mapping[str, object]) -> None:
        """Write all of `children` or none. A key may reach deeper, as in "seats/p0"."""
        for key in children:
            checked((*path, *key.split("/")))
        self._call(path, lambda node, token: node.update(dict(children), token, COMPACT))

    def delete(self, path: Path) -> None:
        self._call(path, lambda node, token: node.remove(token))

    def delete_user(self) -> None:
        try:
            self.session.post(self.endpoints.delete_user, json={"idToken": self.token()})
        except ErrorReply as reply:
            raise reply.sign_in_failure(self.account.token) from None

    def close(self) -> None:
        self.session.close()

    def with_token(self, request: Callable[[str], T]) -> T:
        retried = False
        while True:
            token = self.token()
            try:
                return request(token)
            except ErrorReply as reply:
                with self._lock:
                    self.account.discard_or_raise(token, reply, retried=retried)
            retried = True

    def _call(self, path: Path, request: Callable[[Any, str | None], T]) -> T:
        place = quoted(path)

        def send(token: str) -> T:
            # pyrebase keeps the path in its Database object, so no two requests may share one.
            node = self._app.database().child(place)
            query, headers = self.account.showing(token)
            headers |= node.build_headers()
            node.build_headers = lambda _token: headers
            return request(node, query.get("auth"))

        return self.with_token(send)
