"""The core's Store and Network, over a browser's `fetch` and `EventSource`."""

import json
from collections.abc import Callable, Mapping
from math import inf
from urllib.parse import urlencode, urlsplit

from client.core.address import Address, Identity
from client.core.ports import SeatFile, Server, Store, Subscription
from client.core.room.invite import OWN_PAGE
from client.core.session import not_now
from client.core.tasks import Pending
from client.core.tree import Change, Path, checked, quoted
from client.errors import Failure, Unreachable
from client.firebase.endpoints import endpoints_of
from client.firebase.replies import RENEW_AT, ErrorReply, not_a_database, read_grant
from client.i18n import _
from client.web.worker.bridge import Bridge
from client.web.worker.stream import BrowserStream


class BrowserNetwork:
    """A page can neither look round the LAN nor serve anything. It has only its link."""

    def __init__(self, bridge: Bridge, page: str) -> None:
        self._bridge, self._page = bridge, page

    def project(self) -> Address | None:
        return None

    def connect(self, address: Address, identity: Identity | None) -> Store:
        return BrowserStore(self._bridge, address, identity)

    def page(self, address: Address) -> Pending[str | None]:
        return Pending.of(lambda: OWN_PAGE if self._page == f"{address.url}/" else self._page)

    def nearby(self, door: str, seconds: float) -> Pending[list[Address]]:
        return Pending.of(list)

    def serve(self, seat: SeatFile, bind: str, port: int) -> Pending[Server]:
        raise not_now()


class BrowserStore:
    def __init__(self, bridge: Bridge, address: Address, identity: Identity | None) -> None:
        self.address, self.identity = address, identity
        self._bridge, self._endpoints = bridge, endpoints_of(address)
        self._token = ""
        self._issued = self._renew = -inf
        self._signing_in: Pending[None] | None = None
        self._repeated: tuple[Path, object, float] | None = None

    def sign_in(self) -> Pending[Identity]:
        async def sign_in() -> Identity:
            await self._fresh_token()
            assert self.identity
            return self.identity

        return self._bridge.start(sign_in())

    def get(self, path: Path, shallow: bool = False) -> Pending[object]:
        return self._bridge.start(
            self._call("GET", path, None, {"shallow": "true"} if shallow else {})
        )

    def put(self, path: Path, value: object) -> Pending[None]:
        return self._bridge.start(self._write("DELETE" if value is None else "PUT", path, value))

    def patch(self, path: Path, children: Mapping[str, object]) -> Pending[None]:
        for key in children:
            checked((*path, *key.split("/")))
        return self._bridge.start(self._write("PATCH", path, dict(children)))

    def listen(
        self,
        path: Path,
        on_change: Callable[[list[Change]], None],
        on_link: Callable[[bool], None],
        on_failure: Callable[[Failure], None],
    ) -> Subscription:
        async def url(*, check: bool) -> str:
            if check:
                await self.get(path, shallow=True)
            await self._fresh_token()
            return self._url(path)

        return BrowserStream(self._bridge, url, on_change, on_link, on_failure)

    def repeat(self, path: Path, value: object, seconds: float) -> None:
        self._repeated = path, value, seconds
        self._bridge.tell("repeat", self._url(path), json.dumps(value), seconds)

    def stop_repeating(self) -> Pending[None]:
        self._repeated = None
        return self._bridge.ask("stopRepeating")

    def close(self) -> None:
        if self._repeated:
            self.stop_repeating()

    def _url(self, path: Path, query: Mapping[str, str] | None = None) -> str:
        fields = {"auth": self._token, **self._endpoints.query, **(query or {})}
        return f"{self._endpoints.database}/{quoted(path)}.json?{urlencode(fields)}"

    async def _write(self, method: str, path: Path, value: object) -> None:
        await self._call(method, path, value, {"print": "silent"})

    async def _call(self, method: str, path: Path, value: object, query: dict[str, str]) -> object:
        """A bad token and a denial share one status, so a new token is tried once."""
        may_renew = True
        while True:
            token = await self._fresh_token()
            try:
                return await self._request(method, self._url(path, query), value)
            except ErrorReply as reply:
                old = self._bridge.now() - self._issued >= reply.stale_after()
                if not (may_renew and reply.status == 401 and (old or token != self._token)):
                    raise reply.failure(token) from None
            if token == self._token:
                self._renew = -inf
            may_renew = False

    async def _fresh_token(self) -> str:
        if self._bridge.now() >= self._renew:
            if not self._signing_in or self._signing_in.done:
                self._signing_in = self._bridge.start(self._sign_in())
            await self._signing_in
        return self._token

    async def _sign_in(self) -> None:
        secret, asked = self.identity.refresh_token if self.identity else "", self._bridge.now()
        url = self._endpoints.refresh if secret else self._endpoints.sign_up
        refresh = {"grant_type": "refresh_token", "refresh_token": secret}
        try:
            answer = await self._request(
                "POST", url, refresh if secret else {"returnSecureToken": True}
            )
        except ErrorReply as reply:
            raise reply.sign_in_failure(secret) from None
        grant = read_grant(answer, url, refreshed=bool(secret))
        self.identity, self._token = Identity(grant.user_id, grant.refresh_token), grant.id_token
        self._issued, self._renew = self._bridge.now(), asked + grant.expires_in * RENEW_AT
        if self._repeated:  # Its URL holds the old token.
            self.repeat(*self._repeated)

    async def _request(self, method: str, url: str, value: object) -> object:
        body = None if value is None else json.dumps(value, separators=(",", ":"))
        status, text = await self._bridge.ask("fetch", method, url, body)
        if not status:
            raise Unreachable(_("Cannot reach {host}.").format(host=urlsplit(url).netloc))
        if status >= 300:
            raise ErrorReply(url, status, text.encode())
        try:
            return json.loads(text or "null")
        except (ValueError, RecursionError):
            raise not_a_database(url) from None
