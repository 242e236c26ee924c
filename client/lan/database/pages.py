"""Serving the page for browsers, beside the database."""

import asyncio
import gzip
import mimetypes
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple, Protocol

from aiohttp import web

from client.lan.database.answers import with_body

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


async def serve_page(pages: Pages | None, request: web.Request, folder: str) -> web.StreamResponse:
    name = request.match_info["name"] or INDEX
    if not (pages and (file := await asyncio.to_thread(pages.file, name))):
        raise web.HTTPNotFound
    policy = pages.policy
    if folder and name == INDEX:
        file, policy = _based_at(folder, file), policy.replace("base-uri 'none'", "base-uri 'self'")
    headers = {
        # A browser keeps each file, and at most asks whether it has changed.
        "Cache-Control": "max-age=31536000, immutable" if file.immutable else "no-cache",
        "ETag": file.etag,
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=headers)
    headers["Content-Type"] = TYPES.guess_type(name)[0] or "application/octet-stream"
    # All who ask for a file share one copy of it, so a slow download keeps nobody else out.
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return with_body([file.gzipped], headers | {"Content-Encoding": "gzip"})
    return with_body([await asyncio.to_thread(_unpacked, file.gzipped)], headers)


@lru_cache
def _based_at(folder: str, index: PageFile) -> PageFile:
    """Without this, a browser at /cards would look for the page's files in /, and not /cards/."""
    text = _unpacked(index.gzipped).replace(b"<head>", f'<head><base href="{folder}/">'.encode())
    return index._replace(gzipped=gzip.compress(text, mtime=0))


@lru_cache
def _unpacked(gzipped: bytes) -> bytes:
    return gzip.decompress(gzipped)
