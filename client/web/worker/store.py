"""The core's Store and Network, over a browser's `fetch`."""

import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from client.core.address import Address, Identity
from client.core.ports import Reach, SeatFile, Server, Store, Subscription
from client.core.room.host_link import HostLink
from client.core.room.invite import OWN_PAGE
from client.core.session import not_now
from client.core.tasks import Pending, Tasks
from client.core.tree import Change, Path, checked, quoted
from client.errors import Failure, Unreachable
from client.firebase.account import Account
from client.firebase.endpoints import endpoints_of
from client.firebase.follower import Follower, Garbled
from client.firebase.replies import ErrorReply, not_a_database
from client.i18n import _
from client.web.worker.bridge import Bridge

OVERRIDE = "x-http-method-override"
"""With this, each write is a POST of plain text. Before any other, a browser would ask another
origin for leave, which takes a round trip for each new URL."""

Target = tuple[str, dict[str, str]]
"""A request's URL and its headers."""


class BrowserNetwork:
    """A page can neither look round the LAN nor serve anything. It has only its links."""

    def __init__(self, bridge: Bridge, page: str, host_link: HostLink | None) -> None:
        self._bridge, self.page, self.host_link = bridge, page, host_link

    def project(self) -> Address | None:
        return self.host_link.address if self.host_link else None

    def connect(self, address: Address, identity: Identity | None) -> Store:
        return BrowserStore(self._bridge, address, identity)

    def host_key(self, address: Address) -> str | None:
        return self.host_link.key if self.host_link and address == self.project() else None

    def reach(self, address: Address) -> Pending[Reach]:
        page = OWN_PAGE if self.page.rstrip("/") == address.url else self.page
        worldwide = address.url.startswith("https:") or address == self.project()
        return Pending.of(lambda: Reach(address, page, worldwide))

    def nearby(self, door: str, seconds: float) -> Pending[list[Address]]:
        return Pending.of(list)

    def serve(self, seat: SeatFile, bind: str, port: int) -> Pending[Server]:
        raise not_now()


class BrowserStore:
    def __init__(self, bridge: Bridge, address: Address, identity: Identity | None) -> None:
        self.address, self._bridge, self._endpoints = address, bridge, endpoints_of(address)
        self._account = Account(self._endpoints, identity)
        self._signing_in: Pending[None] | None = None
        self._repeated: tuple[Path, object, float] | None = None

    @property
    def identity(self) -> Identity | None:
        return self._account.identity

    def sign_in(self) -> Pending[Identity]:
        async def sign_in() -> Identity:
            await self._fresh_token()
            assert self.identity
            return self.identity

        return self._bridge.start(sign_in())

    def get(self, path: Path, shallow: bool = False) -> Pending[object]:
        query = {"shallow": "true"} if shallow else {}
        return self._bridge.start(self._call("GET", path, None, query))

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
        follower = Follower(on_change, on_link)

        async def target() -> Target:
            if follower.up is False:  # A stream does not say why it failed, but a read does.
                await self.get(path, shallow=True)
            await self._fresh_token()
            return self._target(path)

        return BrowserStream(self._bridge, target, follower, Tasks(self._bridge, on_failure))

    def repeat(self, path: Path, value: object, seconds: float) -> None:
        self._repeated = path, value, seconds
        self._bridge.tell(
            "repeat", *self._target(path, {OVERRIDE: "PUT"}), json.dumps(value), seconds
        )

    def stop_repeating(self) -> Pending[None]:
        self._repeated = None
        return self._bridge.ask("stopRepeating")

    def close(self) -> None:
        if self._repeated:
            self.stop_repeating()

    def _target(self, path: Path, query: Mapping[str, str] | None = None) -> Target:
        fields, headers = self._account.showing(self._account.token)
        fields |= {**self._endpoints.query, **(query or {})}
        return f"{self._endpoints.database}/{quoted(path)}.json?{urlencode(fields)}", headers

    async def _write(self, method: str, path: Path, value: object) -> None:
        # Firebase lists `print=silent` for every method but DELETE.
        silence = {} if method == "DELETE" else {"print": "silent"}
        await self._call("POST", path, value, {OVERRIDE: method, **silence})

    async def _call(self, method: str, path: Path, value: object, query: dict[str, str]) -> object:
        retried = False
        while True:
            token = await self._fresh_token()
            try:
                return await self._request(method, self._target(path, query), value)
            except ErrorReply as reply:
                self._account.discard_or_raise(token, reply, retried=retried)
            retried = True

    async def _fresh_token(self) -> str:
        if self._account.needs_token:
            if not self._signing_in or self._signing_in.done:
                self._signing_in = self._bridge.start(self._sign_in())
            await self._signing_in
        return self._account.token

    async def _sign_in(self) -> None:
        with self._account.signing_in() as (url, fields):
            target = url, {"Content-Type": "application/json"}
            self._account.accept(await self._request("POST", target, fields))
        if self._repeated:  # It carries the old token.
            self.repeat(*self._repeated)

    async def _request(self, method: str, target: Target, value: object) -> object:
        url, headers = target
        body = None if value is None else json.dumps(value, separators=(",", ":"))
        status, text = await self._bridge.ask("fetch", method, url, headers, body)
        if not status:
            raise Unreachable(_("Cannot reach {host}.").format(host=urlsplit(url).netloc))
        if status >= 300:
            raise ErrorReply(url, status, text.encode())
        try:
            return json.loads(text or "null")
        except (ValueError, RecursionError):
            raise not_a_database(url) from None


class BrowserStream:
    def __init__(
        self,
        bridge: Bridge,
        target: Callable[[], Awaitable[Target]],
        follower: Follower,
        tasks: Tasks,
    ) -> None:
        self._bridge, self._target, self._follower, self._tasks = bridge, target, follower, tasks
        self._ended = Pending[bool]()
        """Ends the present connection, with True if that was no fault of the link's."""
        tasks.spawn(self._keep_listening())

    def reconnect(self) -> None:
        self._ended.finish(True)

    def close(self) -> None:
        self._tasks.cancel()
        self.reconnect()

    async def _keep_listening(self) -> None:
        while True:
            orderly = False
            with suppress(Unreachable):
                orderly = await self._listen(await self._target())
            await self._tasks.sleep(self._follower.hang_up(orderly=orderly))

    def _listen(self, target: Target) -> Pending[bool]:
        self._ended = ended = Pending[bool]()

        def hear(news: list[str]) -> None:
            event, data = news
            try:
                self._follower.hear(event, data)
            except Garbled:
                # A token that has run out is no outage, and a phone that wakes has had none yet.
                ended.finish(self._follower.in_step and event in ("auth_revoked", "woke"))

        request = self._bridge.follow(hear, "listen", *target)
        ended.then(lambda _outcome: request.cancel())
        return ended
