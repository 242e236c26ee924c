"""From the bytes of a Firebase stream to its events."""

from collections.abc import Iterator

import httpx
from httpx_sse import EventSource, ServerSentEvent

from client.firebase.replies import Garbled

MAX_EVENT_BYTES = 80 * 2**20
"""Enough for the largest room that the embedded database keeps."""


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
