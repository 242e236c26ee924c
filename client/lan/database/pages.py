"""Serving the page for browsers, beside the database."""

import asyncio
import gzip
import mimetypes
from http import HTTPStatus
from typing import NamedTuple, Protocol

from aiohttp import web

from client.lan.database.quotas import Share

INDEX = "index.html"
TYPES = mimetypes.MimeTypes()
"""Python's own table, and not this machine's, which may call a script anything."""


class PageFile(NamedTuple):
    gzipped: bytes
    etag: str
    immutable: bool = False
    """No other content will ever have its name."""


class Pages(Protocol):
    policy: str
    """The content security policy."""

    def file(self, name: str) -> PageFile | None:
        """This may take a moment, and is called on a thread of its own."""


async def serve_page(pages: Pages | None, request: web.Request, transit: Share) -> web.Response:
    name = request.match_info["name"] or INDEX
    if not (pages and (file := await asyncio.to_thread(pages.file, name))):
        raise web.HTTPNotFound
    headers = {
        # A browser keeps each file, and at most asks whether it has changed.
        "Cache-Control": "max-age=31536000, immutable" if file.immutable else "no-cache",
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": f"{pages.policy}; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    body = file.gzipped
    transit.resize(len(body))
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = await asyncio.to_thread(gzip.decompress, body)
        transit.resize(len(body))
    kind = TYPES.guess_type(name)[0] or "application/octet-stream"
    return web.Response(body=body, headers=headers, content_type=kind)
