"""From the bytes of a Firebase stream to changes of a tree."""

import json
from collections.abc import Iterator

import httpx
from httpx_sse import EventSource, ServerSentEvent

from client.core.tree import Change, split

MAX_EVENT_BYTES = 80 * 2**20
"""Enough for the largest room that the embedded database keeps."""


class Garbled(Exception):
    """An event cannot be read, so the tree is no longer known."""


class Oversized(Garbled):
    """An event went on past MAX_EVENT_BYTES."""


def read_events(response: httpx.Response) -> Iterator[ServerSentEvent]:
    """Whole events only. httpx-sse would gather an endless one, so its input is metered."""
    gathered = 0

    def metered() -> Iterator[bytes]:
        nonlocal gathered
        for chunk in response.iter_raw():
            gathered += len(chunk)
            if gathered > MAX_EVENT_BYTES:
                raise Oversized
            yield chunk

    source = httpx.Response(200, headers={"Content-Type": "text/event-stream"}, content=metered())
    for event in EventSource(source).iter_sse():
        gathered = 0
        yield event


def changes_in(event: ServerSentEvent) -> list[Change]:
    """A `put` replaces one node. A `patch` replaces each child that it names."""
    try:
        payload = json.loads(event.data)
    except (ValueError, RecursionError):
        raise Garbled from None
    match event.event, payload:
        case "put", {"path": str(path), "data": value}:
            return [(split(path), value)]
        case "patch", {"path": str(path), "data": dict(children)}:
            return [(split(f"{path}/{key}"), value) for key, value in children.items()]
    raise Garbled
