"""Firebase's REST protocol, and the two calls of its auth emulator that anonymous players need."""

import asyncio
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from contextvars import ContextVar
from http import HTTPStatus
from typing import cast
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.typedefs import Handler

from client.lan.database import queries, tree
from client.lan.database.accounts import Caller
from client.lan.database.connections import Peer
from client.lan.database.errors import HttpError, denied, malformed, too_large
from client.lan.database.pages import Pages, serve_page
from client.lan.database.quotas import Share
from client.lan.database.service import Service
from client.lan.database.tree import Node, Place

SIGN_UP = "/identitytoolkit.googleapis.com/v1/accounts:signUp"
REFRESH = "/securetoken.googleapis.com/v1/token"
DATA = "/{path:(?s:.*)}.json"
PAGE = r"/{name:(?!.*\.json$)[\w./-]*}"
UNLESS = "if-none-match"
WANT_ETAG = ("X-Firebase-ETag", "if-match", UNLESS)

TRANSIT: ContextVar[Share] = ContextVar("transit")
"""The memory that the present request holds, and who its caller is."""


class Rest:
    def __init__(self, service: Service, admin: bool, pages: Pages | None) -> None:
        self._service = service
        self._store = service.store
        self._admin, self._pages = admin, pages
        self._push_keys = queries.PushKeys()

    def application(self) -> web.Application:
        application = web.Application(middlewares=[answer_refusals, self.meter])
        application.add_routes(
            [
                web.post(SIGN_UP, self.sign_up),
                web.post(REFRESH, self.refresh),
                web.get(DATA, self.get, allow_head=False),
                web.put(DATA, self.put),
                web.delete(DATA, self.put),
                web.patch(DATA, self.patch),
                web.post(DATA, self.push),
                web.options("/{path:(?s:.*)}", permit),
                web.get(PAGE, self.page),
                web.get("/{fragment:#.+}", restore_fragment),
            ]
        )
        application.on_response_prepare.append(allow_any_origin)
        return application

    @web.middleware
    async def meter(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Count a request's memory against its caller, until they have taken the answer."""
        transit = self._service.transit.share(self._caller(request))
        with cast(Peer, request.protocol).busy(), closing(transit):
            TRANSIT.set(transit)
            response = await handler(request)
            try:
                async with asyncio.timeout(self._service.limits.body_timeout):
                    await response.prepare(request)
                    await response.write_eof()
            except (TimeoutError, ConnectionError):
                if request.transport:
                    request.transport.abort()
            cast(web.Response, response).body = None  # aiohttp keeps a connection's last answer.
            return response

    async def page(self, request: web.Request) -> web.Response:
        return await serve_page(self._pages, request, TRANSIT.get())

    async def sign_up(self, request: web.Request) -> web.Response:
        await self._body(request)
        grant = self._service.accounts.sign_up(request.remote or "")
        return reply(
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
        return reply(
            {
                "user_id": grant.uid,
                "id_token": grant.token,
                "refresh_token": grant.refresh_token,
                "expires_in": grant.expires_in,
                "token_type": "Bearer",
            }
        )

    async def get(self, request: web.Request) -> web.Response:
        transit, place = TRANSIT.get(), place_of(request)
        refuse_condition(request)
        self._service.check_read(transit.caller, place)
        shallow = request.query.get("shallow") == "true"
        filtered = any(name in request.query for name in queries.FILTERS)
        streamed = "text/event-stream" in request.headers.get("Accept", "")
        if shallow + filtered + streamed > 1:
            raise malformed("shallow, filters and streaming do not combine")
        if streamed and request.transport:
            await self._service.listen(transit, place, request.transport)
            return web.Response()  # Never sent: the stream has closed its connection.
        if shallow and (keys := dict.fromkeys(self._store.keys(place), True)):
            transit.resize(len(tree.encode(keys)))
            return answer(request, keys)
        await self._service.reserve_read(transit, place)
        if filtered:
            chosen = queries.select(self._store.keys(place), request.query)
            children = {key: self._store.read((*place, key)) for key in chosen}
            return answer_node(request, children or None)
        return answer_node(request, self._store.read(place))

    async def put(self, request: web.Request) -> web.Response:
        """PUT, and DELETE, which is a PUT of null."""
        caller, place = self._writer(), place_of(request)
        value = await self._value(request) if request.method == "PUT" else None
        if "if-match" in request.headers:
            self._service.check_read(caller, place)  # A mismatch shows what is there.
            await self._service.reserve_read(TRANSIT.get(), place)
        node = self._propose(caller, place, value, self._service.clock.now())
        if "if-match" in request.headers:
            current = self._store.read(place)
            if request.headers["if-match"] != (tag := tree.etag(current)):
                return reply(tree.present(current), HTTPStatus.PRECONDITION_FAILED, {"ETag": tag})
        self._service.commit(caller, place, {place: node})
        return answer_node(request, node)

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
        return answer(request, echo)

    async def push(self, request: web.Request) -> web.Response:
        caller, parent = self._writer(), place_of(request)
        refuse_condition(request)
        value = await self._value(request)
        now = self._service.clock.now()
        place = tree.descend(parent, self._push_keys.make(now))
        node = self._propose(caller, place, value, now)
        self._service.commit(caller, place, {place: node})
        return answer(request, {"name": place[-1]}, tag_if_asked(request, node))

    def _propose(self, caller: Caller, place: Place, value: object, now: int) -> Node:
        node = tree.absorb(place, value, self._service.server_values(now))
        self._service.check_write(caller, {place: node}, now)
        return node

    def _caller(self, request: web.Request) -> Caller:
        address = request.remote or ""
        if "Authorization" in request.headers:
            if self._admin and request.headers["Authorization"] == "Bearer owner":
                return Caller(address, admin=True)
            raise denied("Unauthorized request.")
        token = request.query.get("auth")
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

        def reserve(size: int) -> None:
            if size > limits.body_bytes:
                raise too_large("The request's body is too large")
            TRANSIT.get().resize(size)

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
        "Access-Control-Allow-Headers": "Content-Type",
        "Access-Control-Max-Age": "3600",
    }
    return web.Response(status=HTTPStatus.NO_CONTENT, headers=allowed)


async def restore_fragment(request: web.Request) -> web.Response:
    """A messenger may turn the # of a link into %23, and a browser then sends what follows it."""
    location = "/#" + request.raw_path.removeprefix("/%23")
    return web.Response(status=HTTPStatus.FOUND, headers={"Location": location})


async def allow_any_origin(request: web.Request, response: web.StreamResponse) -> None:
    """As Firebase does. There are no cookies, so a page has no rights but its own token's."""
    response.headers["Access-Control-Allow-Origin"] = "*"


def place_of(request: web.Request) -> Place:
    return tree.locate(request.match_info["path"])


def refuse_condition(request: web.Request) -> None:
    if "if-match" in request.headers:
        raise malformed("if-match is supported only with PUT and DELETE")


def tag_if_asked(request: web.Request, node: Node) -> dict[str, str]:
    asked = any(name in request.headers for name in WANT_ETAG)
    return {"ETag": tree.etag(node)} if asked else {}


def answer_node(request: web.Request, node: Node) -> web.Response:
    headers = tag_if_asked(request, node)
    if request.method == "GET" and headers and headers["ETag"] == request.headers.get(UNLESS):
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    return answer(request, tree.present(node), headers)


def answer(
    request: web.Request, value: object, headers: Mapping[str, str] | None = None
) -> web.Response:
    if request.query.get("print") == "silent":
        return web.Response(status=HTTPStatus.NO_CONTENT, headers=headers)
    return reply(value, headers=headers)


def reply(
    value: object, status: HTTPStatus = HTTPStatus.OK, headers: Mapping[str, str] | None = None
) -> web.Response:
    return web.json_response(value, status=status, headers=headers, dumps=tree.encode)


@web.middleware
async def answer_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except HttpError as refusal:
        return refuse(request, refusal)
    except web.HTTPClientError as error:
        return refuse(request, HttpError(HTTPStatus(error.status), error.reason))
    except sqlite3.Error as error:
        reason = f"The database cannot use its file: {error}"
        return refuse(request, HttpError(HTTPStatus.SERVICE_UNAVAILABLE, reason))


def refuse(request: web.Request, refusal: HttpError) -> web.Response:
    """The auth service wraps its reason in an object; the database gives it bare."""
    wrapped = {"code": refusal.status, "message": refusal.reason}
    error = wrapped if request.path in (SIGN_UP, REFRESH) else refusal.reason
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return reply({"error": error}, refusal.status, headers)
