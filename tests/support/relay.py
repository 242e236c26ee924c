"""A TCP relay on loopback that stands between clients and a database, and misbehaves on request.

    with Relay(database.port) as relay:
        client = Database(Address(relay.url))
        relay.lose_next_reply("/steps/")

Faults named `next` wait for a request to strike; `relay.armed` counts those still waiting. The
others act on the streams that are open now; `wait_for_streams` makes sure that there are some.
"""

import queue
import re
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

WRITES = ("PUT", "PATCH", "DELETE")


@dataclass
class Request:
    method: str
    target: str
    is_stream: bool
    raw: bytes

    @property
    def path(self):
        return self.target.partition("?")[0]


class Relay:
    def __init__(self, target_port, delay_ms=0):
        self.target_port = target_port
        self.delay_ms = delay_ms
        """Added in each direction. Bytes in flight do not hold up those behind them."""
        self.rewrite = None
        """A function from the bytes of one whole stream event to the bytes sent in its place."""
        self.requests = []
        """(method, path) of every request, in order of arrival."""
        self.tokens = set()
        """Every sign-in token that a request has carried."""
        self.connections = self.bytes_up = self.bytes_down = 0
        self._lock = threading.Condition()
        self._open = set()
        self._traps = []
        self._down = self._closed = False
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=128)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        _spawn(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self._closed = True
        self.go_down()
        _shut(self._listener)

    def reset_counters(self):
        with self._lock:
            self.requests = []
            self.connections = self.bytes_up = self.bytes_down = 0

    # The whole link

    def go_down(self):
        """Drop every connection, and each new one until `come_up`."""
        with self._lock:
            self._down = True
            for connection in list(self._open):
                connection.drop()

    def come_up(self):
        self._down = False

    # Open streams

    @property
    def streams(self):
        """The streams that have had their first event and are still being served."""
        with self._lock:
            return [each for each in self._open if each.events and not each.mute]

    def wait_for_streams(self, count=1, timeout=30):
        with self._lock:
            assert self._lock.wait_for(lambda: len(self.streams) >= count, timeout), "no stream"

    def cut_streams(self):
        for stream in self.streams:
            stream.drop()

    def silence_streams(self):
        """Leave them open, and never pass on another byte."""
        for stream in self.streams:
            stream.mute = True

    def stop_inside_event(self, hang=False):
        """Send half of each stream's next event, then close it, or with `hang` go silent."""
        for stream in self.streams:
            stream.halt = "hang" if hang else "close"

    def inject(self, event, data="null", close=False):
        """Send an event of our own, between two of the database's."""
        for stream in self.streams:
            stream.to_client.send(f"event: {event}\ndata: {data}\n\n".encode())
            if close:
                stream.mute = True
                stream.to_client.end()

    def cancel_streams(self):
        self.inject("cancel", close=True)

    def revoke_streams(self):
        self.inject("auth_revoked", "credential is no longer valid", close=True)

    # Coming requests. `path` is a text that the request's path must contain.

    @property
    def armed(self):
        return len(self._traps)

    def disarm(self):
        with self._lock:
            self._traps.clear()

    def redirect_next_stream(self, url=None):
        """Answer 307, pointing at the same place on `url` (by default, this relay)."""

        def redirect(connection, request):
            connection.answer(307, f"Location: {url or self.url}{request.target}\r\n")

        self._arm(lambda request: request.is_stream, redirect)

    def refuse_next(self, count=1, status=503, path=""):
        """Answer for the database, which never sees these requests."""
        for _ in range(count):
            self._arm(lambda request: path in request.path, lambda to, _: to.answer(status))

    def lose_next_reply(self, path=""):
        """Let a write land, and drop its connection in place of the reply."""

        def lose(connection, request):
            connection.lose_reply = True
            connection.to_server.send(request.raw)

        self._arm(_write_to(path), lose)

    def swallow_next_write(self, path="", hang=False):
        """Keep a write from the database. Drop its connection, or with `hang` never answer."""
        self._arm(_write_to(path), lambda connection, _: hang or connection.drop())

    def _arm(self, matches, spring):
        with self._lock:
            self._traps.append((matches, spring))

    def _take_trap(self, request):
        with self._lock:
            self.requests.append((request.method, request.path))
            self.tokens.update(re.findall(r"auth=([^&]+)", request.target))
            self.bytes_up += len(request.raw)
            for trap in self._traps:
                if trap[0](request):
                    self._traps.remove(trap)
                    return trap[1]
        return None

    def _count_down(self, data):
        with self._lock:
            self.bytes_down += len(data)

    def _accept(self):
        with self._listener, suppress(OSError):
            while not self._closed:
                self._admit(self._listener.accept()[0])

    def _admit(self, client):
        with self._lock:
            self.connections += 1
            if not self._down:
                with suppress(OSError):
                    server = socket.create_connection(("127.0.0.1", self.target_port))
                    self._open.add(Connection(self, client, server))
                    return
        client.close()


class Wire:
    """One direction of a connection: what is sent arrives in order, after the relay's delay."""

    def __init__(self, relay, target, on_end, on_data=None):
        self._relay, self._target, self._on_end, self._on_data = relay, target, on_end, on_data
        self._in_flight = queue.SimpleQueue()
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, data):
        if data and self._on_data:
            self._on_data(data)
        self._in_flight.put((time.monotonic() + self._relay.delay_ms / 1000, data))

    def end(self):
        self.send(None)

    def carry(self):
        with suppress(OSError):
            while True:
                due, data = self._in_flight.get()
                if (early := due - time.monotonic()) > 0:
                    time.sleep(early)
                if data is None:
                    break
                self._target.sendall(data)
        self._on_end()


class Connection:
    def __init__(self, relay, client, server):
        self._relay, self._client, self._server = relay, client, server
        self.to_client = Wire(relay, client, self.drop, relay._count_down)
        self.to_server = Wire(relay, server, self.drop)
        self.is_stream = self.mute = self.lose_reply = False
        self.halt = None
        self.events = 0
        _spawn(self._run)

    def drop(self):
        with self._relay._lock:
            self._relay._open.discard(self)
            _shut(self._client)
            _shut(self._server)

    def answer(self, status, headers=""):
        body = '{"error": "Said by the relay"}'
        headers += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self.to_client.send(f"HTTP/1.1 {status} Relay\r\n{headers}\r\n{body}".encode())

    def _run(self):
        jobs = (self.to_client.carry, self.to_server.carry, self._pass_replies)
        threads = [_spawn(job) for job in jobs]
        self._pass_requests()
        self.to_server.end()
        threads[1].join()
        self.to_client.end()
        for thread in threads:
            thread.join()
        self._client.close()
        self._server.close()

    def _pass_requests(self):
        with suppress(OSError), self._client.makefile("rb") as incoming:
            while request := _read_request(incoming):
                if spring := self._relay._take_trap(request):
                    spring(self, request)
                else:
                    self.is_stream = request.is_stream
                    self.to_server.send(request.raw)

    def _pass_replies(self):
        with suppress(OSError), self._server.makefile("rb") as incoming:
            while incoming.peek(1) and not self.lose_reply:
                if not self.is_stream:
                    self.to_client.send(incoming.read1())
                    continue
                head = _read_block(incoming)
                self.to_client.send(head)
                self.is_stream = b"text/event-stream" in head
                while self.is_stream and (event := _read_block(incoming)):
                    self._pass_event(event)
        if not self.mute:
            self.to_client.end()

    def _pass_event(self, event):
        if self._relay.rewrite:
            event = self._relay.rewrite(event)
        with self._relay._lock:
            if self.mute:
                return
            self.mute = bool(self.halt)
            self.to_client.send(event[: len(event) // 2] if self.halt else event)
            if self.halt == "close":
                self.to_client.end()
            self.events += 1
            self._relay._lock.notify_all()


def _write_to(path):
    return lambda request: request.method in WRITES and path in request.path


def _read_block(incoming):
    """Up to an empty line: the head of a message, or one event. Empty if the input ends first."""
    lines = []
    for line in incoming:
        lines.append(line)
        if not line.strip():
            return b"".join(lines)
    return b""


def _read_request(incoming):
    if not (head := _read_block(incoming)):
        return None
    method, target = head.decode("latin-1").split()[:2]
    length = re.search(rb"(?im)^content-length: *(\d+)", head)
    body = incoming.read(int(length[1])) if length else b""
    return Request(method, target, b"text/event-stream" in head, head + body)


def _shut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _spawn(job):
    thread = threading.Thread(target=job, name="relay", daemon=True)
    thread.start()
    return thread
