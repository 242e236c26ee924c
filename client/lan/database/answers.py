"""Turning values and refusals into HTTP."""

import sqlite3
from collections.abc import Mapping
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from client.lan.database import tree
from client.lan.database.errors import HttpError
from client.lan.database.reading import PIECE_BYTES
from client.lan.database.text import Text
from client.lan.database.tree import Node

SIGN_UP = "/identitytoolkit.googleapis.com/v1/accounts:signUp"
REFRESH = "/securetoken.googleapis.com/v1/token"
UNLESS = "if-none-match"
WANT_ETAG = ("X-Firebase-ETag", "if-match", UNLESS)
JSON = "application/json; charset=utf-8"


class LongAnswer(web.StreamResponse):
    """Its body is sent a piece at a time, and so is never copied whole."""

    def __init__(self, chunks: list[bytes], status: int, headers: Mapping[str, str]) -> None:
        super().__init__(status=status, headers=headers)
        self.chunks, self.content_length = chunks, sum(map(len, chunks))


def with_body(
    chunks: list[bytes], headers: Mapping[str, str], status: int = HTTPStatus.OK
) -> web.StreamResponse:
    if sum(map(len, chunks)) > PIECE_BYTES:
        return LongAnswer(chunks, status, headers)
    return web.Response(body=b"".join(chunks), status=status, headers=headers)


def answer_read(
    request: web.Request, text: Text, status: HTTPStatus = HTTPStatus.OK
) -> web.StreamResponse:
    headers = {"ETag": text.etag} if _wants_etag(request) else {}
    if status == HTTPStatus.OK and text.etag == request.headers.get(UNLESS):
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    if status == HTTPStatus.OK and _wants_silence(request):
        return web.Response(status=HTTPStatus.NO_CONTENT, headers=headers)
    return with_body(text.chunks, headers | {"Content-Type": JSON}, status)


def answer_write(request: web.Request, value: object, written: Node = None) -> web.Response:
    headers = {"ETag": tree.etag(written)} if _wants_etag(request) else {}
    if _wants_silence(request):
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
        return _refuse(request, refusal)
    except web.HTTPClientError as error:
        return _refuse(request, HttpError(HTTPStatus(error.status), error.reason))
    except sqlite3.Error as error:
        reason = f"The database cannot use its file: {error}"
        return _refuse(request, HttpError(HTTPStatus.SERVICE_UNAVAILABLE, reason))


def _refuse(request: web.Request, refusal: HttpError) -> web.Response:
    """The auth service wraps its reason in an object; the database gives it bare."""
    wrapped = {"code": refusal.status, "message": refusal.reason}
    error = wrapped if request.path.endswith((SIGN_UP, REFRESH)) else refusal.reason
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return reply({"error": error}, refusal.status, headers)


def _wants_etag(request: web.Request) -> bool:
    return any(name in request.headers for name in WANT_ETAG)


def _wants_silence(request: web.Request) -> bool:
    return request.query.get("print") == "silent"
