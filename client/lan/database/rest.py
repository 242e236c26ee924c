"""Firebase's REST protocol, and the two calls of its auth emulator that anonymous players need."""

import asyncio
import re
from contextlib import closing
from contextvars import ContextVar
from http import HTTPStatus
from typing import cast
from urllib.parse import parse_qsl, urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from client.core.address import PUBLIC_URL_HEADER
from client.lan.database import queries, tree
from client.lan.database.accounts import Caller
from client.lan.database.answers import (
    REFRESH,
    SIGN_UP,
    LongAnswer,
    answer_read,
    answer_refusals,
    answer_write,
    reply,
)
from client.lan.database.connections import Peer
from client.lan.database.errors import HttpError, malformed, too_large
from client.lan.database.forwarding import forwarded_address
from client.lan.database.pages import Pages, serve_page
from client.lan.database.quotas import Share
from client.lan.database.reading import send
from client.lan.database.service import Service
from client.lan.database.text import Text
from client.lan.database.tree import Node, Place

DATA = "{path:(?s:.*)}.json"
PAGE = r"{name:(?!.*\.json$)[\w./-]*}"

TRANSIT: ContextVar[Share] = ContextVar("transit")
"""The memory that the present request holds, and who its caller is."""


class Rest:
    def __init__(self, service: Service, admin: bool, pages: Pages | None) -> None:
        self._service = service
        self._folder = urlsplit(service.public_url).path
        self._admin, self._pages = admin, pages
        self._push_keys = queries.PushKeys()

    def application(self) -> web.Application:
        # A proxy may pass the folder on or strip it, and in stripping it may leave an extra slash.
        top = "/"
        if self._folder:
            top += f"{{folder:/*(?:{re.escape(self._folder[1:])}(?:/+|$|(?=#)))?}}"
        application = web.Application(middlewares=[answer_refusals, self.meter])
        application.add_routes(
            [
                web.post(top + SIGN_UP[1:], self.sign_up),
                web.post(top + REFRESH[1:], self.refresh),
                web.get(top + DATA, self.get, allow_head=False),
                web.put(top + DATA, self.put),
                web.delete(top + DATA, self.put),
                web.patch(top + DATA, self.patch),
                web.post(top + DATA, self.post),
                web.options("/{path:(?s:.*)}", permit),
                web.get(top + PAGE, self.page),
                web.get(top + "{fragment:#.+}", self.restore_fragment),
            ]
        )
        application.on_response_prepare.append(self.add_headers)
        return application

    @web.middleware
    async def meter(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Count a request and its memory against its caller, until they have taken the answer."""
        caller, seconds = self._caller(request), self._service.limits.body_timeout
        with (
            cast(Peer, request.protocol).busy(),
            closing(self._service.requests.share(caller, 1)),
            closing(self._service.transit.share(caller)) as transit,
        ):
            TRANSIT.set(transit)
            response = await handler(request)
            try:
                await response.prepare(request)
                if isinstance(response, LongAnswer) and request.method != "HEAD":
                    await send(response.chunks, response.write, seconds)
                async with asyncio.timeout(seconds):
                    await response.write_eof()
            except (TimeoutError, ConnectionError):
                if request.transport:
                    request.transport.abort()
            if isinstance(response, web.Response):
                response.body = None  # aiohttp keeps a connection's last answer.
            return response

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        # Firebase allows any origin too. With no cookies, a page has no rights but its own token's.
        response.headers["Access-Control-Allow-Origin"] = "*"
        if self._service.public_url:
            response.headers[PUBLIC_URL_HEADER] = self._service.public_url

    async def page(self, request: web.Request) -> web.StreamResponse:
        return await serve_page(self._pages, request, self._folder)

    async def restore_fragment(self, request: web.Request) -> web.Response:
        """A messenger may turn the # of a link into %23, and a browser then sends what follows."""
        location = f"{self._folder}/#{request.raw_path.partition('%23')[2]}"
        return web.Response(status=HTTPStatus.FOUND, headers={"Location": location})

    async def sign_up(self, request: web.Request) -> web.Response:
        await self._body(request)
        grant = self._service.accounts.sign_up(TRANSIT.get().caller.address)
        return self._signed_in(
            {
                "kind": "identitytoolkit#SignupNewUserResponse",
                "localId": grant.uid,
                "idToken": grant.token,
                "refreshToken": grant.refresh_token,
                "expiresIn": grant.expires_in,
            }
        )

    async def refresh(self, request: web.Request) -> web.Response:
        body = await self._body(request)
        as_json = request.content_type == "application/json"
        form = tree.decode(body) if as_json else dict(parse_qsl(body.decode("latin-1")))
        if not isinstance(form, dict) or form.get("grant_type") != "refresh_token":
            raise malformed("INVALID_GRANT_TYPE")
        grant = self._service.accounts.refresh(str(form.get("refresh_token")))
        return self._signed_in(
            {
                "user_id": grant.uid,
                "id_token": grant.token,
                "refresh_token": grant.refresh_token,
                "expires_in": grant.expires_in,
                "token_type": "Bearer",
            }
        )

    async def get(self, request: web.Request) -> web.StreamResponse:
        transit, place = TRANSIT.get(), place_of(request)
        refuse_condition(request)
        self._service.check_read(transit.caller, place)
        shallow = request.query.get("shallow") == "true"
        filtered = any(name in request.query for name in queries.FILTERS)
        streamed = "text/event-stream" in request.headers.get("Accept", "")
        if shallow + filtered + streamed > 1:
            raise malformed("shallow, filters and streaming do not combine")
        if streamed and request.transport:
            await self._service.listen(transit, place, request.transport, request.writer.write)
            return web.Response()  # Never sent: the stream has closed its connection.
        reads = self._service.reads
        if shallow:
            return answer_read(request, await reads.shallow(transit, place))
        if filtered:
            return answer_read(request, await reads.filtered(transit, place, request.query))
        return answer_read(request, await reads.node(transit, place))

    async def put(self, request: web.Request) -> web.StreamResponse:
        """PUT, and DELETE, which is a PUT of null."""
        caller, place = self._writer(), place_of(request)
        value = await self._value(request) if method_of(request) == "PUT" else None
        mismatch = await self._mismatch(request, place)
        node = self._propose(caller, place, value, self._service.clock.now())
        if mismatch:
            return answer_read(request, mismatch, HTTPStatus.PRECONDITION_FAILED)
        self._service.commit(caller, place, {place: node})
        return answer_write(request, tree.present(node), node)

    async def patch(self, request: web.Request) -> web.Response:
        caller, base = self._writer(), place_of(request)
        refuse_condition(request)
        if "X-Firebase-ETag" in request.headers:
            raise malformed("X-Firebase-ETag is not supported with PATCH")
        value = await self._value(request)
        now = self._service.clock.now()
        changes = tree.absorb_patch(base, value, self._service.server_values(now))
        self._service.check_write(caller, changes, now)
        self._service.commit(caller, base, changes)
        echo = {"/".join(place[len(base) :]): tree.present(node) for place, node in changes.items()}
        return answer_write(request, echo)

    async def post(self, request: web.Request) -> web.StreamResponse:
        handlers = {"POST": self.push, "PUT": self.put, "DELETE": self.put, "PATCH": self.patch}
        if not (handler := handlers.get(method_of(request))):
            raise malformed("x-http-method-override must be PUT, PATCH or DELETE")
        return await handler(request)

    async def push(self, request: web.Request) -> web.Response:
        caller, parent = self._writer(), place_of(request)
        refuse_condition(request)
        value = await self._value(request)
        now = self._service.clock.now()
        place = tree.descend(parent, self._push_keys.make(now))
        node = self._propose(caller, place, value, now)
        self._service.commit(caller, place, {place: node})
        return answer_write(request, {"name": place[-1]}, node)

    def _signed_in(self, grant: dict[str, object]) -> web.Response:
        """A proxy logs URLs, so a public database asks for its tokens in a header."""
        return reply(grant | {"in_header": True} if self._service.public_url else grant)

    async def _mismatch(self, request: web.Request, place: Place) -> Text | None:
        """What is at the place, if the request's condition expects something else."""
        if "if-match" not in request.headers:
            return None
        transit = TRANSIT.get()
        self._service.check_read(transit.caller, place)
        with self._service.store.freeze(place) as frozen:
            current = await self._service.reads.node(transit, place)
        return current if frozen.is_past or current.etag != request.headers["if-match"] else None

    def _propose(self, caller: Caller, place: Place, value: object, now: int) -> Node:
        node = tree.absorb(place, value, self._service.server_values(now))
        self._service.check_write(caller, {place: node}, now)
        return node

    def _caller(self, request: web.Request) -> Caller:
        address = cast(Peer, request.protocol).address or forwarded_address(request)
        token = request.query.get("auth")
        if header := request.headers.get("Authorization"):
            if self._admin and header == "Bearer owner":
                return Caller(address, admin=True)
            token = header.removeprefix("Bearer ")
        return self._service.accounts.identify(token, address) if token else Caller(address)

    def _writer(self) -> Caller:
        """A write counts against its sender even if it is then refused."""
        caller = TRANSIT.get().caller
        if not caller.admin:
            self._service.writes.admit(caller.uid or caller.address)
        return caller

    async def _value(self, request: web.Request) -> object:
        value = tree.decode(await self._body(request))
        if tree.holds_more_than(self._service.limits.values_per_write, value):
            raise too_large("The write holds too many values")
        return value

    async def _body(self, request: web.Request) -> bytes:
        """Not `request.read()`, which would keep a copy for as long as the connection is idle."""
        limits, body = self._service.limits, bytearray()
        transit = TRANSIT.get()
        stranger = self._service.is_stranger(transit.caller, place_of(request))

        def reserve(size: int) -> None:
            if size > (limits.small_bytes if stranger else limits.body_bytes):
                raise too_large("The request's body is too large")
            transit.resize(size)

        reserve(request.content_length or 0)
        try:
            async with asyncio.timeout(limits.body_timeout):
                async for chunk in request.content.iter_any():
                    body += chunk
                    reserve(request.content_length or len(body))
            return bytes(body)
        except TimeoutError:
            raise HttpError(HTTPStatus.REQUEST_TIMEOUT, "The request's body never came") from None


async def permit(request: web.Request) -> web.Response:
    """A browser asks this before it writes to another origin."""
    allowed = {
        "Access-Control-Allow-Methods": "GET, PUT, PATCH, POST, DELETE",
        "Access-Control-Allow-Headers": "Authorization, Content-Type",
        "Access-Control-Max-Age": "3600",
    }
    return web.Response(status=HTTPStatus.NO_CONTENT, headers=allowed)


def method_of(request: web.Request) -> str:
    """A POST may stand for another write, which spares a browser from asking leave first."""
    override = request.query.get("x-http-method-override", "POST").upper()
    return override if request.method == "POST" else request.method


def place_of(request: web.Request) -> Place:
    return tree.locate(request.match_info.get("path", ""))


def refuse_condition(request: web.Request) -> None:
    if "if-match" in request.headers:
        raise malformed("if-match is supported only with PUT and DELETE")
